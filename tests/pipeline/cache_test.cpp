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

}  // namespace
}  // namespace anfe::test
