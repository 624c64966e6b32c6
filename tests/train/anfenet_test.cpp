#include "anfe/embed/anfenet.hpp"

#include <cmath>
#include <csignal>

#include "anfe/pipeline/npy.hpp"
#include "support/faces.hpp"

namespace anfe::test {
namespace {

const std::string train_anfenet = "anfe-train train --network anfenet --detector hog --cache cache ";

class AnfenetTraining : public WithSample {
 protected:
  Anfenet weights(const fs::path& name) const { return read_anfenet(read(name)); }
};

TEST_F(AnfenetTraining, ChangesOnlyTheUnfrozenLayersAndNotByTheJobs) {
  must(train_anfenet + "--epochs 1 --teacher lbp --jobs 1 -o one.safetensors");
  must(train_anfenet + "--epochs 1 --teacher lbp --jobs 3 -o three.safetensors");
  must(train_anfenet + "--epochs 1 -o untaught.safetensors");
  EXPECT_TRUE(read("one.safetensors") == read("three.safetensors"));
  EXPECT_FALSE(read("one.safetensors") == read("untaught.safetensors"));
  EXPECT_EQ(must("stat -c %a one.safetensors; ls cache | grep -c faces || true").out, "600\n0\n");

  const Anfenet shipped = weights(source_path("models/anfenet.safetensors")),
                tuned = weights("one.safetensors");
  ASSERT_EQ(tuned.blocks.size(), shipped.blocks.size());
  EXPECT_TRUE(tuned.stem.weights.values == shipped.stem.weights.values);
  for (std::size_t i = 0; i < tuned.blocks.size(); ++i)
    EXPECT_EQ(tuned.blocks[i].second.weights.values == shipped.blocks[i].second.weights.values, i < 2) << i;
}

TEST_F(AnfenetTraining, LearnsFromDlibsWeightsAndTheEngineComputesWhatLibTorchDid) {
  ANFE_NEEDS("ANFE_MODELS");
  must(train_anfenet +
       "--start dlib --blocks 1,2,1 --validation test --epochs 6 --batch-size 10 --curves curves.csv "
       "-o own/anfenet.safetensors");
  EXPECT_EQ(weights("own/anfenet.safetensors").blocks.size(), 4);
  const auto loss_after = [&](int epoch) {
    return std::stod(must(fmt::format("grep '^{},' curves.csv | cut -d, -f4", epoch)).out);
  };
  EXPECT_LT(loss_after(6), loss_after(1));

  // The validation loss again, from the embeddings: the log-odds are ten times the cosine to the first axis.
  write("own/catalogue.json", R"({"models": {"anfenet": {"mirror_if_unsure": 0}}})");
  must("anfe-embed test --detector hog --embedder anfenet --models own --cache cache -o vectors");
  NpyReader vectors(folder / "vectors/anfenet.npy");
  ASSERT_EQ(vectors.header().rows, 30);
  Eigen::VectorXf vector(vectors.header().columns);
  double loss = 0;
  for (int row = 0; row < 30; ++row) {
    vectors.read_row(vector.data());
    const double log_odds = 10 * vector[0] / vector.norm();
    loss += std::log1p(std::exp(row < 15 ? -log_odds : log_odds)) / 30;
  }
  EXPECT_NEAR(loss, loss_after(6), 0.02);
}

TEST_F(AnfenetTraining, AComparisonAndAModelAllowForWhatTheNetworkWasTrainedOn) {
  must(train_anfenet + "--epochs 1 --validation test -o own/anfenet.safetensors");
  const std::string options = " --detector hog --embedder anfenet --models own --cache cache";
  must("anfe-compare train test -o results.json" + options);
  EXPECT_EQ(json("results.json")["summary"][0]["images"], 30);
  expect_failure("anfe-compare train" + options, 1, "pass --keep-trained");
  EXPECT_THAT(must("anfe-build train -o model.json" + options).out, HasSubstr("too sure of itself"));
  EXPECT_THAT(must("anfe-build test -o model.json" + options).out, Not(HasSubstr("too sure of itself")));
}

TEST_F(AnfenetTraining, OnlyAnUnsureFaceIsAveragedWithItsMirrorImage) {
  write("views.json", R"({"models": {
      "plain": {"like": "anfenet", "mirror_if_unsure": 0},
      "mirrored": {"like": "plain", "mirror": true},
      "wary": {"like": "anfenet", "mirror_if_unsure": 1}}})");
  must(
      "anfe-embed test --detector hog --catalogue views.json --embedder plain,mirrored,wary,anfenet --cache "
      "cache -o "
      "vectors");
  NpyReader plain(folder / "vectors/plain.npy"), mirrored(folder / "vectors/mirrored.npy"),
      wary(folder / "vectors/wary.npy");
  const auto next_of = [](NpyReader& reader) {
    Eigen::VectorXf vector(reader.header().columns);
    reader.read_row(vector.data());
    return vector;
  };

  for (int row = 0; row < 30; ++row) {
    const Eigen::VectorXf own = next_of(plain), other = next_of(mirrored);
    const float share = std::clamp(1 - std::abs(own[0]) / own.norm(), 0.0F, 0.5F);
    EXPECT_TRUE(next_of(wary).isApprox((1 - share) * own + share * other, 1e-4F)) << row;
  }
  // The shipped network is sure of all these faces.
  EXPECT_TRUE(read("vectors/anfenet.npy") == read("vectors/plain.npy"));
}

TEST_F(AnfenetTraining, AnEvaluationLeavesOutWhatTheNetworkWasTrainedOn) {
  must("mkdir -p seen/female seen/male; for c in female male; do cp test/$c/0[1-4].jpg seen/$c; done");
  must(
      "anfe-train seen --validation train --network anfenet --detector hog --epochs 1 --cache cache -o "
      "mine.safetensors");
  write("mine.json", R"({"models": {"mine": {"like": "anfenet", "file": "mine.safetensors"}}})");
  const std::string options = " --catalogue mine.json --cache cache";
  must("anfe-build train --detector hog --embedder mine -o model.json" + options);
  must("anfe-eval test -m model.json -o results.json" + options);
  EXPECT_EQ(json("results.json")["trained_on"]["images"], 8);
  EXPECT_EQ(summary_of(json("results.json"), "mine/mean/all")["images"], 22);
}

TEST_F(AnfenetTraining, ResumesToTheSameWeights) {
  const std::string command = train_anfenet + "--epochs 8 --frozen-blocks 9 --jobs 1 -o ";
  Process process("exec " + command + "resumed.safetensors", folder);
  wait_until([&] { return run("ls cache/checkpoints/*.checkpoint").status == 0; });
  process.signal(SIGINT);
  ASSERT_EQ(process.wait().status, 130);
  EXPECT_THAT(must(command + "resumed.safetensors").err, HasSubstr("resuming the training after epoch"));
  must(command + "whole.safetensors");
  EXPECT_TRUE(read("resumed.safetensors") == read("whole.safetensors"));
}

TEST_F(AnfenetTraining, ExplainsWrongRequests) {
  const std::string command = train_anfenet + "-o mine.safetensors ";
  expect_failure(command + "--start dinov2", 2, "--start takes anfenet");
  expect_failure(command + "--blocks 1,1", 2, "--start dlib");
  expect_failure(command + "--frozen-blocks 50", 2, "--frozen-blocks must be less");
  expect_failure(command + "--patience 3", 2, "unknown key 'patience'");
  expect_failure(command + "--faces all", 2, "--faces all cannot be used");
  expect_failure("anfe-train train --network cnn --teacher dlib -o model.json", 2,
                 "only for --network anfenet");
  EXPECT_FALSE(exists("mine.safetensors"));
}

TEST(AnfenetWeights, AreWrittenAsTheyWereReadAndRefusedIfALayerDoesNotFit) {
  const std::string file = read_file(source_path("models/anfenet.safetensors"), 12'000'000);
  Anfenet network = read_anfenet(file);
  EXPECT_TRUE(to_safetensors(network) == file);
  network.blocks.erase(network.blocks.begin() + 2);
  EXPECT_THAT(error_of([&] { read_anfenet(to_safetensors(network)); }), HasSubstr("does not fit the layer"));
}

}  // namespace
}  // namespace anfe::test
