#include <csignal>

#include "anfe/base/random.hpp"
#include "anfe/inference/tensor.hpp"
#include "support/faces.hpp"

namespace anfe::test {
namespace {

/// Small pictures of the sample, and no detector.
const std::string train_small = "anfe-train train --detector none --embedder rgb-size32 --cache cache ";

class Train : public WithSample {
 protected:
  /// Interrupts the command once it has saved a checkpoint, and gives that file.
  fs::path interrupt(const std::string& command) const {
    Process process("exec " + command, folder);
    fs::path checkpoint;
    wait_until([&] {
      std::error_code no_folder_yet;
      for (const auto& file : fs::directory_iterator(folder / "cache/checkpoints", no_folder_yet)) {
        if (file.path().extension() == ".checkpoint") checkpoint = file;
      }
      return !checkpoint.empty();
    });
    process.signal(SIGINT);
    EXPECT_EQ(process.wait().status, 130);
    return checkpoint;
  }

  /// VGG-19's convolutions with random weights, under torchvision's names.
  void write_random_vgg19(const fs::path& name) const {
    std::mt19937_64 chance(1);
    std::vector<float> pattern(10'007);
    for (float& value : pattern) value = uniform(chance, -0.04, 0.04);
    Json header;
    std::size_t bytes = 0;
    const auto add = [&](const std::string& tensor, const Shape& shape, std::size_t count) {
      header[tensor] = {
          {"dtype", "F32"}, {"shape", shape}, {"data_offsets", {bytes, bytes + count * sizeof(float)}}};
      bytes += count * sizeof(float);
    };
    std::int64_t before = 3;
    for (const int n : {0, 2, 5, 7, 10, 12, 14, 16, 19, 21, 23, 25, 28, 30, 32, 34}) {
      const std::int64_t after = n < 5 ? 64 : n < 10 ? 128 : n < 19 ? 256 : 512;
      add(fmt::format("features.{}.weight", n), {after, before, 3, 3}, after * before * 9);
      add(fmt::format("features.{}.bias", n), {after}, after);
      before = after;
    }
    const std::uint64_t length = to_text(header).size();
    std::string file = std::string(reinterpret_cast<const char*>(&length), sizeof length) + to_text(header);
    while (file.size() < sizeof length + length + bytes)
      file.append(reinterpret_cast<const char*>(pattern.data()), pattern.size() * sizeof(float));
    write(name, file);
  }
};

TEST_F(Train, KeepsNoPictureAndLearnsAsFromStoredOnes) {
  must(train_small + "--network cnn --epochs 1 -o from-disk.json");
  constexpr std::size_t bytes_of_pictures = 30 * 32 * 32 * 3;
  EXPECT_LT(fs::file_size(folder / "cache/cache.sqlite"), bytes_of_pictures / 2);
  EXPECT_EQ(must("find cache -type f").out, "cache/cache.sqlite\n");

  must("anfe-embed train --detector none --embedder rgb-size32 --no-cache -o vectors");
  must("anfe-train vectors --embedder rgb-size32 --no-cache --network cnn --epochs 1 -o from-memory.json");
  const auto layers_in = [&](const char* model) {
    return json(model)["rgb-size32"]["rules"]["cnn"]["all"].at("layers");
  };
  EXPECT_TRUE(layers_in("from-disk.json") == layers_in("from-memory.json"));
}

TEST_F(Train, TheSmallNetworkLearnsAndRunsWithoutLibTorch) {
  const std::string libraries = "LD_DEBUG=files ";
  EXPECT_THAT(must(libraries + train_small +
                   "--network cnn -o model.json --epochs 40 --patience 40 --batch-size 8 "
                   "--curves curves.csv --plot curves.svg")
                  .err,
              HasSubstr("libtorch"));
  EXPECT_THAT(must(libraries + "anfe-eval test -m model.json -o results.json --no-cache").err,
              Not(HasSubstr("libtorch")));
  EXPECT_GT(json("results.json")["summary"][0]["accuracy"], 0.8);
  const Outcome predicted = must(libraries + "anfe-predict test/male/01.jpg -m model.json");
  EXPECT_THAT(predicted.out, HasSubstr("p_female"));
  EXPECT_THAT(predicted.err, Not(HasSubstr("libtorch")));

  EXPECT_THAT(read("curves.csv"),
              testing::StartsWith("epoch,training_loss,training_accuracy,validation_loss"));
  EXPECT_THAT(read("curves.csv"), HasSubstr("\n40,"));
  EXPECT_THAT(read("curves.svg"), HasSubstr("validation"));
  EXPECT_EQ(must("stat -c %a model.json").out, "600\n");
}

TEST_F(Train, HelpLoadsNoSlowLibrary) {
  for (const std::string command : {"anfe-train", "anfe-compare"})
    EXPECT_THAT(must("LD_DEBUG=files " + command + " --help").err,
                Not(testing::ContainsRegex("libtorch|opencv_dnn")));
}

TEST_F(Train, DependsOnTheSeedAndAugmentationButNotOnJobs) {
  const auto weights = [&](const std::string& options) {
    must(train_small + "--network cnn -o model.json --epochs 2 " + options);
    return json("model.json").at("rgb-size32");
  };
  const Json first = weights("--jobs 1");
  EXPECT_TRUE(weights("--jobs 3") == first);
  EXPECT_FALSE(weights("--seed 1") == first);
  EXPECT_FALSE(weights("--no-augment") == first);
}

TEST_F(Train, ResumesToTheSameModelAndSurvivesADamagedCheckpoint) {
  const std::string command = train_small + "--network cnn --epochs 150 --patience 150 --jobs 1 -o ";
  const fs::path checkpoint = interrupt(command + "resumed.json");
  EXPECT_FALSE(exists("resumed.json"));
  EXPECT_EQ(fs::status(checkpoint).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  const std::string saved = read(checkpoint);
  EXPECT_THAT(must(command + "resumed.json").err, HasSubstr("resuming the training after epoch"));
  EXPECT_FALSE(exists(checkpoint));

  write(checkpoint, saved.substr(0, saved.size() / 2));
  EXPECT_THAT(must(command + "afresh.json").err, HasSubstr("is damaged"));
  EXPECT_TRUE(read("afresh.json") == read("resumed.json"));
}

TEST_F(Train, FineTunesOnlyTheUnfrozenBlocksOfAUsersVgg19) {
  const std::string command = train_small + "--network vgg19 --epochs 1 --models weights -o model.json ";
  write("weights/unrelated", "");
  expect_failure(command, 1, "Put vgg19.safetensors in a folder");
  write("weights/vgg19.safetensors", "not weights");
  expect_failure(command, 1, "vgg19.safetensors: cannot load");

  write_random_vgg19("weights/vgg19.safetensors");
  const auto layers = [&](const std::string& options) {
    must(command + options);
    return json("model.json")["rgb-size32"]["rules"]["vgg19"]["all"]["layers"];
  };
  const Json untouched = layers("--frozen-blocks 5"), tuned = layers("");
  ASSERT_EQ(tuned.size(), 16 + 5 + 1);
  for (std::size_t i = 0; i < 20; ++i) EXPECT_EQ(tuned[i] == untouched[i], i < 16) << i;
  EXPECT_THAT(must("anfe-predict test/male/01.jpg -m model.json").out, HasSubstr("p_female"));
}

TEST_F(Train, ExplainsWrongRequests) {
  const std::string command = train_small + "-o model.json --network ";
  expect_failure(command + "resnet", 2, "choose from anfenet, cnn, vgg16, vgg19");
  expect_failure(command + "cnn --epochs 0", 2, "'epochs' takes a whole number from 1");
  expect_failure(command + "cnn --learning-rate fast", 2, "--learning-rate takes a number");
  expect_failure(command + "cnn --frozen-blocks 2", 2, "unknown key 'frozen_blocks'");
  const std::string cnn = " --network cnn -o model.json --detector none --no-cache";
  expect_failure("anfe-train train --embedder hog" + cnn, 1, "takes the embedder 'rgb'");
  std::string two_persons = "path,label,person\n";
  for (const int image : {1, 2, 3})
    two_persons += fmt::format("train/female/0{0}.jpg,female,ann\ntrain/male/0{0}.jpg,male,bob\n", image);
  write("two.csv", two_persons);
  expect_failure("anfe-train two.csv" + cnn, 1, "at least two persons of each class");
  EXPECT_FALSE(exists("model.json"));
}

}  // namespace
}  // namespace anfe::test
