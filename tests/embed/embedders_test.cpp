#include "anfe/pipeline/embedding_folder.hpp"
#include "support/faces.hpp"

namespace anfe::test {
namespace {

using Embedders = WithSample;

/// Of the 401 persons in LFW who have two photos, the share whose first photo is nearest to their second.
double share_matched(const EmbeddedDataset& embedded, const std::string& embedder) {
  std::map<std::string, Rows> photos;
  for (const std::size_t row : embedded.accepted()) photos[embedded.samples()[row].person].push_back(row);
  Rows first, second;
  for (const auto& [person, rows] : photos) {
    if (rows.size() != 2) continue;
    first.push_back(rows[0]);
    second.push_back(rows[1]);
  }
  const auto units = [&](const Rows& rows) {
    return unit_rows(select_vectors(embedded.matrices, embedder, rows).gather(0, rows.size()));
  };
  const Matrix similarity = units(first) * units(second).transpose();
  double matched = 0;
  for (Eigen::Index i = 0; i < similarity.rows(); ++i)
    matched += similarity(i, i) == similarity.row(i).maxCoeff() ? 1 : 0;
  return matched / 401;
}

// Gender accuracy hides a small mistake in alignment or normalisation; recognising a person does not.
TEST_F(Embedders, MatchTwoPhotosOfOnePerson) {
  ANFE_NEEDS("ANFE_MODELS");
  ANFE_NEEDS("ANFE_FACES");
  must("anfe-embed \"$ANFE_FACES/lfw\" -o full --cache cache");
  must("anfe-embed \"$ANFE_FACES/lfw\" -o small --cache cache --precision int8");
  const EmbeddedDataset full = read_embedding_folders({folder / "full"}, {}, {});
  const EmbeddedDataset small = read_embedding_folders({folder / "small"}, {}, {});
  for (const auto& [name, floor] : {std::pair{"dlib", 0.93}, {"facenet512", 0.95}, {"arcface", 0.97}}) {
    const double matched = share_matched(full, name), matched_in_int8 = share_matched(small, name);
    EXPECT_GE(matched, floor) << name;
    EXPECT_GE(matched_in_int8, matched - 0.01) << name;
    fmt::print("{}: {:.4f} matched, and in int8 {:.4f}\n", name, matched, matched_in_int8);
  }
}

TEST_F(Embedders, AllWorkBehindADetectorWithoutLandmarks) {
  ANFE_NEEDS("ANFE_MODELS");
  must(
      "anfe-build train -o model.json --no-cache; anfe-eval test -m model.json --detector hog -o "
      "results.json --no-cache");
  for (const char* key : {"dlib/mean/all", "arcface/mean/all", "facenet512/mean/all"}) {
    EXPECT_GE(summary_of(json("results.json"), key)["accuracy_all"], 0.8) << key;
  }
}

TEST_F(Embedders, KeepTheFingerprintThatUsersModelsHold) {
  must("anfe-build train -o model.json $QUICK");
  EXPECT_EQ(json("model.json")["dinov2"]["fingerprint"], "8676632ad1821320");
  expect_failure("anfe-eval test -m model.json --align box --no-cache", 1,
                 "another alignment or normalisation for dinov2");
}

TEST_F(Embedders, GiveDinov2sClassTokenUnderItsNameOnTheHub) {
  const std::string name = "hf:facebook/dinov2-small";
  must("anfe-embed test/male -o vectors --detector hog --cache .shared-cache --embedder dinov2," + name);
  const Matrices vectors =
      read_embedding_folders({folder / "vectors"}, {.keep_unlabelled = true}, {}).matrices;
  ASSERT_EQ(vectors.at(name).cols(), 384);
  EXPECT_TRUE(vectors.at(name).isApprox(vectors.at("dinov2").leftCols(384), 1e-4));
}

TEST_F(Embedders, RunInBf16OrSayWhyNot) {
  const Outcome outcome = run("anfe-embed test -o half $HUB --cache cache --precision bf16");
  if (run("grep -qE 'avx512_bf16|amx_bf16' /proc/cpuinfo").status != 0) {
    EXPECT_THAT(outcome.err, HasSubstr("no BF16 instructions"));
    return;
  }
  must(
      "anfe-embed test -o full $HUB --cache cache; anfe-embed test -o alone $HUB --no-cache --precision bf16 "
      "--jobs 1");
  const auto vectors = [&](const char* name) {
    return unit_rows(read_embedding_folders({folder / name}, {}, {}).matrices.at("dinov2"));
  };
  EXPECT_NE(read("half/dinov2.npy"), read("full/dinov2.npy")) << "the precision is part of the cache key";
  EXPECT_EQ(read("half/dinov2.npy"), read("alone/dinov2.npy"));
  EXPECT_GT(vectors("half").cwiseProduct(vectors("full")).rowwise().sum().minCoeff(), 0.995);
}

TEST_F(Embedders, RefuseCudaWhereThereIsNone) {
  expect_failure("CUDA_VISIBLE_DEVICES= anfe-embed test -o out $HUB --device cuda", 1, "or use --device cpu");
}

TEST_F(Embedders, NameADamagedWeightsFile) {
  write("weights/dinov2.safetensors", "<html>Not found</html>");
  expect_failure("anfe-build train -o model.json $HUB --no-cache --models weights", 1,
                 "weights/dinov2.safetensors: cannot load");
  ANFE_NEEDS("ANFE_MODELS");
  for (const char* file :
       {"dlib_face_recognition_resnet_model_v1.dat", "shape_predictor_5_face_landmarks.dat", "yunet.onnx"}) {
    must(fmt::format(
        "cp \"$ANFE_MODELS\"/*.dat \"$ANFE_MODELS\"/yunet.onnx weights; truncate -s 200000 weights/{}",
        file));
    expect_failure(
        "anfe-build train -o model.json --detector yunet --embedder dlib --no-cache --models weights", 1,
        file);
  }
}

}  // namespace
}  // namespace anfe::test
