#include "anfe/pipeline/npy.hpp"
#include "support/faces.hpp"

namespace anfe::test {
namespace {

class Shards : public WithSample {
 protected:
  Shards() {
    write("train/male/broken.jpg", "not a photo");
    must("for i in 0 1 2; do anfe-embed train -o vectors --shard $i/3 $QUICK; done");
  }

  const std::string build = "anfe-build -o sharded.json --sizes 5 ";
};

TEST_F(Shards, GiveTheSameModelAndFiguresAsTheImages) {
  must(build + "vectors; anfe-build train -o direct.json --sizes 5 $QUICK; anfe-embed test -o tested $QUICK");
  EXPECT_EQ(read("sharded.json"), read("direct.json"));
  must("anfe-eval tested -m direct.json -o stored.json; anfe-eval test -m direct.json -o fresh.json $QUICK");
  EXPECT_EQ(timeless("stored.json"), timeless("fresh.json"));
}

TEST_F(Shards, MustAllBeThereOnceAndAlike) {
  must("mv vectors/shard-1-of-3 .");
  expect_failure(build + "vectors", 1, "missing, or made from another list of images: shard 1/3");
  must(build + "vectors shard-1-of-3");
  expect_failure(build + "vectors shard-1-of-3 shard-1-of-3", 1, "shard 1/3 is repeated");
  must("mkdir vectors/shard-1-of-3");
  expect_failure(build + "vectors", 1, "shard-1-of-3 is not complete");
  must("anfe-embed train -o vectors --shard 1/3 $QUICK --min-size 50");
  expect_failure(build + "vectors", 1, "made with different min_size");
  must(
      "anfe-embed train -o vectors --shard 1/3 $QUICK; cp vectors/shard-0-of-3/dinov2.npy "
      "vectors/shard-1-of-3");
  expect_failure(build + "vectors", 1, "dinov2.npy: damaged, or not the file");
  expect_failure(build + "vectors --faces largest", 2, "run anfe-embed again");
  expect_failure("anfe-embed train -o vectors --shard 3/3", 2, "I from 0 to N - 1");
}

TEST_F(Shards, AreForTheUserAlone) {
  must("umask 022; anfe-embed test -o own --shard 0/9 $HUB");
  EXPECT_EQ(must("find own -perm /077").out, "");
  EXPECT_TRUE(exists("own/shard-0-of-9/cache.sqlite"));
}

TEST(Npy, HeaderMustFitTheFile) {
  const auto header = [](const std::string& description, std::size_t value_bytes) {
    const std::string start =
        std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(description.size()) + '\0' + description;
    return parse_npy_header(start, start.size() + value_bytes);
  };
  const std::string good = "{'descr': '<f4', 'fortran_order': False, 'shape': (3, 2), }";
  EXPECT_EQ(header(good, 24).rows, 3U);
  EXPECT_THAT(error_of([&] { header(good, 20); }), HasSubstr("cut off"));
  EXPECT_THAT(error_of([&] { header("{'descr': '<i8', 'fortran_order': False, 'shape': (3, 1)}", 24); }),
              HasSubstr("float32"));
  for (std::size_t length = 0; length < good.size() - 5; ++length)
    EXPECT_NE(error_of([&] { header(good.substr(0, length), 24); }), "");
}

}  // namespace
}  // namespace anfe::test
