#include <atomic>
#include <csignal>

#include "fixture.hpp"

namespace anfe::test {
namespace {

/// A run over five people that is held while it waits for the third photo.
class HeldScrape : public Scrape {
 protected:
  HeldScrape() {
    add_actors(5);
    const auto hold = [released = released_] { wait_until([&] { return released->load(); }); };
    wiki.serve_once(held, {.body = fake_jpeg("Actor 3"), .before_sent = hold});
    process.emplace("exec " + command(), folder);
    wait_until([this] { return wiki.count(held) == 1; });
  }
  ~HeldScrape() override { release(); }

  void release() { *released_ = true; }

  const std::string held = image_target("Actor 3");
  std::optional<Process> process;

 private:
  std::shared_ptr<std::atomic<bool>> released_ = std::make_shared<std::atomic<bool>>(false);
};

TEST_F(HeldScrape, AfterAKillOnlyTheUnfinishedRequestIsRepeated) {
  process->signal(SIGKILL);
  ASSERT_EQ(process->wait().status, 128 + SIGKILL);
  EXPECT_LE(rows().size(), 2);
  must(command());
  EXPECT_EQ(rows().size(), 5);
  EXPECT_THAT(repeats(), ElementsAre(held));
}

TEST_F(HeldScrape, AnInterruptLeavesAFullManifest) {
  process->signal(SIGINT);
  ASSERT_EQ(process->wait().status, 130);
  EXPECT_THAT(people(), ElementsAre("Actor 1", "Actor 2"));
  must(command());
  EXPECT_EQ(rows().size(), 5);
  EXPECT_THAT(repeats(), ElementsAre(held));
}

TEST_F(HeldScrape, ASecondRunOnTheFolderIsTurnedAway) {
  expect_failure(command(), 1, "another anfe-scrape is working in this folder");
  release();
  EXPECT_EQ(process->wait().status, 0);
  EXPECT_EQ(rows().size(), 5);
  EXPECT_THAT(repeats(), IsEmpty());
}

TEST_F(Scrape, AMovedFolderGetsBackOnlyWhatItLost) {
  add_actors(2);
  must(command("-o first"));
  const std::string manifest = read("first/manifest.csv");
  must("mv first out && rm out/manifest.csv out/players/Actor_2.jpg");
  must(command());
  EXPECT_EQ(read("out/manifest.csv"), manifest);
  EXPECT_THAT(repeats(), ElementsAre(image_target("Actor 2")));
}

TEST_F(Scrape, NamesABrokenJournal) {
  write("out/.scrape.sqlite", std::string(1000, 'x'));
  expect_failure(command(), 1, "out/.scrape.sqlite: file is not a database");
}

}  // namespace
}  // namespace anfe::test
