#include "anfe/pipeline/cache.hpp"

#include <csignal>

#include "support/faces.hpp"

namespace anfe::test {
namespace {

using SharedCache = WithSample;

const std::string build = "anfe-build train -o model.json --detector none --embedder hog ";

TEST_F(SharedCache, ALockGetsANoteAndAnInterruptEndsTheWait) {
  const Database other(folder / "cache.sqlite");
  other.run("BEGIN EXCLUSIVE");
  write("log", "");
  Process process("exec " + build + "--cache . 2>log", folder);
  wait_until([&] { return read("log").find("locked by another process") != std::string::npos; });
  process.signal(SIGINT);
  EXPECT_EQ(process.wait().status, 130);
  EXPECT_THAT(read("log"), Not(HasSubstr("going on without")));
}

TEST_F(SharedCache, ASoundFileThatDoesNotFitStays) {
  const Database other(folder / "cache.sqlite");
  other.run("CREATE TABLE entries (name TEXT)");
  EXPECT_THAT(must(build + "--cache .").err, HasSubstr("going on without the cache"));
  EXPECT_FALSE(other.has_been_replaced());
}

TEST_F(SharedCache, ThatAnotherRunHasMendedIsNotRemovedAgain) {
  Cache slow(folder);
  write("cache.sqlite", std::string(10'000, 'x'));
  Cache{folder}.put("key", "value");
  slow.get("key");
  EXPECT_EQ(slow.get("key"), "value");
}

TEST_F(SharedCache, IsLeftOutWhereThereIsNoHome) {
  EXPECT_THAT(must("env -u HOME -u XDG_CACHE_HOME " + build).err, HasSubstr("going on without the cache"));
}

class LimitedCache : public WithSample {
 protected:
  static constexpr std::uintmax_t megabyte = 1'000'000;

  /// Writes 100 entries of up to 10 kB, with keys from `first` on.
  void fill(int first, std::optional<double> limit = {}) const {
    Cache cache(folder, limit);
    for (int i = first; i < first + 100; ++i)
      cache.put(std::to_string(i), std::string(i * 7919 % 10'000, 'x'));
  }

  bool has(int key) const { return Cache(folder).get(std::to_string(key)).has_value(); }
  std::uintmax_t size() const { return fs::file_size(folder / "cache.sqlite"); }
};

TEST_F(LimitedCache, DropsItsOldestEntriesAndStopsGrowing) {
  fill(1000, 0.002);
  for (int first = 1100; first < 3000; first += 100) {
    fill(first);  // without being told the limit again
    EXPECT_LE(size(), 2 * megabyte);
  }
  EXPECT_FALSE(has(1000));
  EXPECT_FALSE(has(2400));
  for (int key = 2750; key < 3000; ++key) EXPECT_TRUE(has(key)) << key;
}

TEST_F(LimitedCache, ShrinksToALowerLimitAndGrowsToAHigherOne) {
  for (int first = 1000; first < 1600; first += 100) fill(first);
  EXPECT_GT(size(), 3 * megabyte);
  EXPECT_THAT(must(build + "--cache . --cache-limit 0.001").err, HasSubstr("shrinking the cache"));
  EXPECT_LE(size(), megabyte);
  EXPECT_TRUE(has(1599));
  for (int first = 2000; first < 2400; first += 100) fill(first, 1);
  EXPECT_TRUE(has(1599));
}

TEST_F(LimitedCache, KeepsItsEntriesWhenANewOneIsTooLarge) {
  fill(1000, 0.001);
  Cache(folder).put("1", std::string(megabyte, 'x'));
  EXPECT_FALSE(has(1));
  EXPECT_TRUE(has(1000));
}

TEST_F(LimitedCache, HoldsForProcessesThatWriteAtOnce) {
  const std::string embed = "anfe-embed train test --detector none --cache . --cache-limit 0.001 ";
  Process first(embed + "--embedder rgb -o first", folder),
      second(embed + "--embedder grey -o second", folder);
  for (Process* process : {&first, &second}) {
    const auto ended = process->wait();
    EXPECT_EQ(ended.status, 0);
    EXPECT_THAT(ended.err, Not(HasSubstr("without the cache")));
  }
  EXPECT_LE(size(), megabyte);
  EXPECT_THAT(Database(folder / "cache.sqlite").run("PRAGMA integrity_check"), testing::ElementsAre("ok"));
}

}  // namespace
}  // namespace anfe::test
