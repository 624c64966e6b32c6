#include <sys/stat.h>

#include <atomic>
#include <numeric>
#include <thread>

#include "anfe/base/digest.hpp"
#include "anfe/base/json.hpp"
#include "anfe/base/parallel.hpp"
#include "anfe/base/text.hpp"
#include "anfe/base/walk.hpp"
#include "support/commands.hpp"

namespace anfe::test {
namespace {

using Files = InFolder;

TEST(Digest, MatchesTheStandardsExample) {
  EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(to_base64("abcd"), "YWJjZA==");
}

TEST(Text, ShowsControlCharactersAndStrayBytesInert) {
  EXPECT_EQ(printable("김é\x1b[2J\xff\xc2\x9b"), "김é\\x1b[2J\\xff\\xc2\\x9b");
}

TEST(Json, RefusesDeepNestingAndRepeatedKeys) {
  EXPECT_THAT(error_of([] { parse_json(std::string(100'000, '['), "m.json"); }),
              HasSubstr("m.json: nested deeper"));
  EXPECT_THAT(error_of([] { parse_json(R"({"a":1,"a":2})", "m.json"); }), HasSubstr("'a' stands twice"));
}

TEST(Json, IndentedTextReadsBackTheSame) {
  const Json document = Json::parse(R"({"b":[1,2.5,null],"a":{"c":[{"d":"\n"},[]],"e":{}}})");
  EXPECT_EQ(parse_json(to_indented_text(document), ""), document);
}

TEST_F(Files, AnUncommittedWriteLeavesTheOldFileAndNothingElse) {
  write("out.json", "old");
  AtomicFile(folder / "out.json").write("new");
  EXPECT_EQ(read("out.json"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), fs::directory_iterator()), 1);
}

TEST_F(Files, WritersOfOnePathNeverMix) {
  parallel_for(40, 4, [&](std::size_t i) {
    write_file(folder / "out", std::string(200'000, static_cast<char>('A' + i)));
  });
  const std::string text = read("out");
  EXPECT_EQ(text, std::string(200'000, text[0]));
}

TEST_F(Files, APipeIsRefusedWithoutWaiting) {
  ASSERT_EQ(mkfifo((folder / "pipe.jpg").c_str(), 0600), 0);
  EXPECT_THAT(error_of([&] { read("pipe.jpg"); }), HasSubstr("not a regular file"));
}

TEST_F(Files, AWalkFollowsLinksEndsLoopsAndPassesOverLitter) {
  for (const char* name : {"in/a.JPG", "in/._a.jpg", "in/Thumbs.db", "in/__MACOSX/b.jpg", "out/c.png"})
    write(name, "x");
  must("ln -s ../out in/linked; ln -s . in/self; ln -s .. in/up; ln -s ../in out/back");
  EXPECT_THAT(find_images(folder / "in"),
              testing::ElementsAre(folder / "in/a.JPG", folder / "in/linked/c.png"));
}

TEST(Parallel, DeliversInOrderWithFewTasksInFlight) {
  std::vector<int> delivered, expected(1000);
  std::iota(expected.begin(), expected.end(), 0);
  std::atomic<int> in_flight = 0;
  int next = 0;
  run_in_order(3, [&]() -> Task {
    if (next == 1000) return {};
    EXPECT_LE(++in_flight, 48);
    return [&, i = next++]() -> Delivery {
      if (i % 200 == 0) std::this_thread::sleep_for(std::chrono::milliseconds(10));
      return [&, i] {
        delivered.push_back(i);
        --in_flight;
      };
    };
  });
  EXPECT_EQ(delivered, expected);
}

TEST(Parallel, AFailureEndsTheRun) {
  const auto endless = []() -> Task { return []() -> Delivery { throw Error("broken"); }; };
  EXPECT_EQ(error_of([&] { run_in_order(3, endless); }), "broken");
}

}  // namespace
}  // namespace anfe::test
