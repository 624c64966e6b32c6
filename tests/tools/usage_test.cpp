#include "anfe/base/text.hpp"
#include "support/faces.hpp"

namespace anfe::test {
namespace {

using Usage = WithSample;

TEST_F(Usage, EveryHelpHasAnExample) {
  const std::string commands = must("compgen -c anfe- | sort -u").out;
  ASSERT_GE(split(commands, "\n").size(), 8U);
  for (const std::string_view command : split(commands, "\n")) {
    EXPECT_THAT(must(fmt::format("{} --help", command)).out,
                HasSubstr(fmt::format("Example:\n  {}", command)));
  }
}

TEST_F(Usage, AMistypedNameGetsTheValidOnes) {
  const std::string build = "anfe-build train -o model.json --no-cache ";
  expect_failure(build + "--detector retina", 2, "choose from retinaface, centerface");
  expect_failure(build + "--embedder dino", 2, "dinov2");
  expect_failure(build + "$HUB --classifier white", 2, "choose from mean, whitened");
  expect_failure(build + "--faces first", 2, "choose from one, central, largest");
  expect_failure(build + "--min-score 80", 2, "from 0.05 to 1, not '80'");
  expect_failure(build + "--sizes 0", 2, "'0' is not a size");
  expect_failure("anfe-models fetch", 2, "list, pull, verify");
  expect_failure("anfe-build train", 2, "--output is required");
}

TEST_F(Usage, AnOutputIsNeverAnImageOrAnInput) {
  expect_failure("anfe-build train -o train/male/01.jpg $QUICK", 2, "is an image's name");
  must("anfe-build train -o model.json $QUICK");
  expect_failure("anfe-eval test -m model.json -o ./model.json $QUICK", 2, "is also an input");
  expect_failure("anfe-eval test -m model.json -o same --html ./same", 2, "is also another output");
  for (const char* name : {"test/manifest.csv", "test/index.csv"})
    write(name, "path,label\nmale/01.jpg,male\nfemale/01.jpg,female\n");
  write("anfe.toml", "seed = 1\n");
  expect_failure("anfe-build test -o test/manifest.csv $QUICK", 2, "is also an input");
  expect_failure("anfe-embed test/index.csv -o test $QUICK", 2, "is also an input");
  expect_failure("anfe-build test --config anfe.toml -o anfe.toml $QUICK", 2, "is also an input");
}

TEST_F(Usage, AConfigurationFileGivesDefaultsThatOptionsOverride) {
  write("anfe.toml",
        "# mine\rdetector = [\"hog\"]\nembedder = \"dinov2\"\nsizes = [4, 6]\nseed = 7\ncache = "
        "\".shared-cache\"\n");
  must("anfe-build train -o model.json --config anfe.toml --seed 9");
  const Json settings = json("model.json")["settings"];
  EXPECT_EQ((Json{settings["sizes"], settings["seed"]}), Json::parse(R"([["4","6","all"],9])"));
  write("anfe.toml", "detecter = \"hog\"\n");
  expect_failure("anfe-build train -o model.json --config anfe.toml", 2, "anfe.toml");
}

TEST_F(Usage, APipeGetsNoProgressBarAndQuietGetsNothing) {
  EXPECT_EQ(must("anfe-predict test $HUB").err, "30 images, 30 accepted\n");
  EXPECT_EQ(must("anfe-predict test $QUICK --quiet").err, "");
}

}  // namespace
}  // namespace anfe::test
