#include "anfe/pipeline/embedding_folder.hpp"
#include "support/faces.hpp"

namespace anfe::test {
namespace {

class Int8 : public WithSample {
 protected:
  /// With a cache folder of the test's own, and `anfenet`, which needs no download.
  Outcome embed(const std::string& options, const std::string& variables = "") const {
    return must(fmt::format(
        "XDG_CACHE_HOME=$PWD/cache {} anfe-embed test --detector hog --embedder anfenet --no-cache {}",
        variables, options));
  }

  float least_cosine(const std::string& embedder, const fs::path& first, const fs::path& second) const {
    const auto vectors = [&](const fs::path& name) {
      return unit_rows(read_embedding_folders({folder / name}, {}, {}).matrices.at(embedder));
    };
    return vectors(first).cwiseProduct(vectors(second)).rowwise().sum().minCoeff();
  }
};

TEST_F(Int8, QuantisesOnceAndGivesTheSameNetworkEachTime) {
  embed("-o full");
  EXPECT_THAT(embed("-o first --precision int8").err, HasSubstr("Quantising anfenet"));
  EXPECT_THAT(embed("-o second --precision int8 --jobs 1").err, Not(HasSubstr("Quantising")));
  EXPECT_NE(read("first/anfenet.npy"), read("full/anfenet.npy"));
  EXPECT_EQ(read("first/anfenet.npy"), read("second/anfenet.npy"));
  EXPECT_GT(least_cosine("anfenet", "first", "full"), 0.99);

  must(
      "cp cache/anfe/int8/* kept; printf damage | dd of=$(echo cache/anfe/int8/*) bs=1 seek=2000000 "
      "conv=notrunc");
  EXPECT_THAT(embed("-o third --precision int8 --jobs 1").err, HasSubstr("Quantising anfenet"));
  must("cmp kept cache/anfe/int8/*");
}

TEST_F(Int8, DoesNotOverflowWithoutVnni) {
  embed("-o full");
  const Outcome outcome = embed("-o older --precision int8", "ONEDNN_MAX_CPU_ISA=AVX2");
  EXPECT_THAT(outcome.err, HasSubstr("26 layers run in int8"));
  EXPECT_GT(least_cosine("anfenet", "older", "full"), 0.99);
  must("ls cache/anfe/int8/*-7-bit-*");
}

TEST_F(Int8, WorksWhereNothingCanBeKept) {
  write("cache", "a file in the folder's place");
  EXPECT_THAT(embed("-o vectors --precision int8").err, HasSubstr("cannot be kept"));
  EXPECT_TRUE(exists("vectors/anfenet.npy"));
}

TEST_F(Int8, RunsATransformerWithAModelOfEitherPrecision) {
  must("anfe-embed test -o full $QUICK; anfe-embed test -o small $QUICK --precision int8");
  EXPECT_GT(least_cosine("dinov2", "small", "full"), 0.995);
  must("anfe-build full -o full.json; anfe-build small -o small.json");
  for (const char* mixed : {"-m full.json --precision int8", "-m small.json"}) {
    must(fmt::format("anfe-eval train {} $QUICK -o results.json", mixed));
    EXPECT_GE(summary_of(json("results.json"), "dinov2/mean/all")["accuracy"], 0.9) << mixed;
  }
  expect_failure("anfe-embed test -o out $HUB --precision int8 --device cuda", 2, "int8 is for the CPU");
}

}  // namespace
}  // namespace anfe::test
