// What must hold in each command alike.
#include <csignal>
#include <map>
#include <random>
#include <thread>

#include "anfe/base/progress.hpp"
#include "support/faces.hpp"

namespace anfe::test {
namespace {

struct LongCommand {
  const char* name;
  std::string line;  ///< it writes below `out`
};

const std::string light = " --detector haar --embedder hog --cache cache";

const LongCommand long_commands[] = {
    {"build", "anfe-build train test -o out/model.json" + light},
    {"eval", "anfe-eval test -m model.json -o out/results.json --html out/page.html" + light},
    {"predict", "anfe-predict test -m model.json --draw out" + light},
    {"embed", "anfe-embed train test -o out" + light},
    {"compare", "anfe-compare train test --recipe bagging -o out/results.json --cache cache"},
    {"train", "anfe-train train --network cnn --epochs 2 -o out/model.json --detector haar --cache cache"},
    {"clean", "anfe-dataset clean train test -o out/clean.csv" + light},
    {"review", "anfe-dataset review test -o out/review.html"},
    {"split", "anfe-dataset split train test -o out --folds 2 --class-folders --cache cache"},
    {"average", "anfe-dataset average train test -o out --faces-each 3" + light},
};

std::ostream& operator<<(std::ostream& stream, const LongCommand& command) { return stream << command.name; }

class EveryCommand : public WithSample, public testing::WithParamInterface<LongCommand> {
 protected:
  EveryCommand() {
    must("anfe-build train -o model.json" + light + "; rm -r cache");
    const Stopwatch watch;
    must(GetParam().line);
    seconds = watch.seconds();
    undisturbed = outputs();
  }

  /// The files that a user sees, by name. Of a results file only the records, since the rest holds times.
  std::map<std::string, std::string> outputs() const {
    std::map<std::string, std::string> files;
    if (!exists("out")) return files;
    for (const fs::path& path : fs::recursive_directory_iterator(folder / "out")) {
      if (fs::is_directory(path) || path.filename().native().starts_with('.')) continue;
      files[path] = path.filename() == "results.json" ? to_text(json(path).at("images")) : read(path);
    }
    return files;
  }

  void expect_only_whole_files() const {
    for (const auto& [name, content] : outputs())
      EXPECT_TRUE(undisturbed.contains(name) && undisturbed.at(name) == content) << name;
  }

  void expect_undisturbed_rerun() const {
    must(GetParam().line);
    EXPECT_TRUE(outputs() == undisturbed);
    EXPECT_EQ(must("find out -name '*.partial'").out, "");
  }

  double seconds = 0;
  std::map<std::string, std::string> undisturbed;
};

TEST_P(EveryCommand, SurvivesKillsAtRandomMoments) {
  must("rm -rf out cache");
  std::mt19937 random(1);
  for (int trial = 0; trial < 4; ++trial) {
    Process process("exec " + GetParam().line, folder);
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds * (random() % 100) / 100));
    process.signal(SIGKILL);
    process.wait();
    expect_only_whole_files();
  }
  expect_undisturbed_rerun();
}

TEST_P(EveryCommand, SurvivesAFullDisk) {
  must("rm -rf out cache");
  const bool keeps_pictures = GetParam().name == std::string("train");  // on disk, before any output
  expect_failure("ulimit -f 1; " + GetParam().line, 1,
                 keeps_pictures ? "cache: cannot keep the training pictures" : "cannot write out/");
  expect_only_whole_files();
  expect_undisturbed_rerun();
  run("ulimit -f 1; " + GetParam().line);
  EXPECT_TRUE(outputs() == undisturbed);
}

TEST_P(EveryCommand, GoesOnPastFilesThatAreNoPhotos) {
  must(R"(rm -rf out
    for class in train/male test/female; do (
      cd $class; head -c 1500 01.jpg > cut.jpg; touch empty.jpg Thumbs.db ._01.jpg; echo '<html>' > $'<b>=\xff,".JPG'
      mkfifo pipe.jpg; ln -s /dev/zero device.jpg; ln -s gone broken.jpg; ln -s .. up; ln -s . here; truncate -s 1G huge.jpg
    ) done)");
  must("timeout 600 " + GetParam().line);
  EXPECT_FALSE(outputs().empty());
}

INSTANTIATE_TEST_SUITE_P(, EveryCommand, testing::ValuesIn(long_commands));

}  // namespace
}  // namespace anfe::test
