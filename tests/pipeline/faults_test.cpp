#include <csignal>
#include <random>
#include <thread>

#include "support/faces.hpp"

namespace anfe::test {
namespace {

/// `good.json` is the undisturbed result of `build`.
class Faults : public WithSample {
 protected:
  Faults() { must("anfe-build train -o good.json $QUICK"); }

  void expect_undisturbed_rerun() const {
    must(build);
    EXPECT_EQ(read("model.json"), read("good.json"));
    EXPECT_EQ(must("find . -name '*.partial'").out, "");
  }

  const std::string build = "anfe-build train -o model.json $HUB --cache cache";
};

TEST_F(Faults, ResultsDependOnNeitherThreadsNorCache) {
  const std::string evaluate = "anfe-eval test -m good.json ";
  must("anfe-build train -o model.json $HUB --no-cache --jobs 5");
  EXPECT_EQ(read("model.json"), read("good.json"));
  must(evaluate + "-o a.json --no-cache --jobs 1;" + evaluate + "-o b.json --cache cache --jobs 3;" +
       evaluate + "-o c.json --cache cache");
  EXPECT_EQ(timeless("a.json"), timeless("b.json"));
  EXPECT_EQ(timeless("a.json"), timeless("c.json"));
  EXPECT_EQ(json("b.json")["times"]["dinov2"]["count"], 30);
  for (const char* stage : {"decode", "detect", "dinov2"})
    EXPECT_FALSE(json("c.json")["times"].contains(stage)) << stage;
}

TEST_F(Faults, TheCacheGoesByContent) {
  must("anfe-eval test -m good.json --cache cache; mv test moved; echo >> moved/male/01.jpg");
  must("anfe-eval moved -m good.json --cache cache -o results.json");
  EXPECT_EQ(json("results.json")["times"]["dinov2"]["count"], 1);
}

TEST_F(Faults, AKilledShardResumesToTheSameModel) {
  const std::string embed = "anfe-embed train -o vectors --shard 0/1 $HUB";
  std::mt19937 random(1);
  for (int trial = 0; trial < 4; ++trial) {
    Process process(embed, folder);
    std::this_thread::sleep_for(std::chrono::milliseconds(random() % 1500));
    process.signal(SIGKILL);
    process.wait();
  }
  must(embed + " && anfe-build vectors -o sharded.json");
  EXPECT_EQ(read("sharded.json"), read("good.json"));
}

TEST_F(Faults, AnInterruptKeepsTheWorkDone) {
  must("mkfifo list");
  Process process("exec anfe-predict $HUB --cache cache <> list > lines", folder);
  must("ls test/male/*.jpg > list");
  wait_until([&] { return exists("lines") && std::ranges::count(read("lines"), '\n') == 15; });
  process.signal(SIGINT);
  EXPECT_EQ(process.wait().status, 130);
  must("anfe-eval test -m good.json --cache cache --faces largest -o results.json");
  EXPECT_EQ(json("results.json")["times"]["dinov2"]["count"], 15);
}

TEST_F(Faults, AFullDiskLeavesTheEarlierFile) {
  const std::string earlier = read("good.json") + "\n";
  write("model.json", earlier);
  const Outcome outcome = run("ulimit -f 8; " + build);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err,
              testing::AllOf(HasSubstr("going on without the cache"), HasSubstr("cannot write model.json")));
  EXPECT_EQ(read("model.json"), earlier);
  expect_undisturbed_rerun();
  expect_failure("anfe-predict test $QUICK > /dev/full", 1, "cannot write to standard output: No space left");
}

TEST_F(Faults, ADamagedCacheIsMended) {
  must(build);
  std::mt19937 random(2);
  for (const std::size_t damaged_bytes : {20, 3000}) {
    std::string bytes = read("cache/cache.sqlite");
    for (std::size_t i = 0; i < damaged_bytes; ++i)
      bytes[random() % bytes.size()] = static_cast<char>(random());
    write("cache/cache.sqlite", bytes);
    expect_undisturbed_rerun();
  }
  write("cache/cache.sqlite", "no database at all");
  expect_undisturbed_rerun();
  must("anfe-eval train -m good.json --keep-trained --cache cache -o results.json");
  EXPECT_FALSE(json("results.json")["times"].contains("dinov2"));
}

TEST_F(Faults, FourCommandsShareOneCacheAndOneOutput) {
  const Outcome outcome = must("for i in 1 2 3 4; do " + build +
                               " & ids+=($!); done; for id in ${ids[@]}; do wait $id || exit; done");
  EXPECT_THAT(outcome.err, Not(HasSubstr("cache")));
  EXPECT_EQ(read("model.json"), read("good.json"));
}

TEST_F(Faults, AClosedPipeEndsTheRunQuietly) {
  const Outcome outcome = run("yes test/male/01.jpg | anfe-predict $QUICK | head -n 1");
  EXPECT_THAT(outcome.out, HasSubstr("\"male\""));
  EXPECT_EQ(outcome.err, "");
  run("anfe-build train -o model.json $QUICK | true");
  EXPECT_EQ(read("model.json"), read("good.json"));
}

}  // namespace
}  // namespace anfe::test
