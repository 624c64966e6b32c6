// What a command may replace, and where its results go.
#include <map>

#include "support/faces.hpp"

namespace anfe::test {
namespace {

class Outputs : public WithSample {
 protected:
  Outputs() { must("anfe-build train -o model.json" + light); }

  void expect_kept(const fs::path& file, const std::string& line) const {
    const std::string before = read(file);
    expect_failure(line, 2, "would be lost");
    EXPECT_TRUE(read(file) == before) << line;
  }

  const std::string light = " --detector none --embedder hog --no-cache";
  const std::string eval = "anfe-eval test -m model.json --no-cache";
};

TEST_F(Outputs, ReplaceOnlyTheirOwnKind) {
  const std::map<std::string, std::string> writers = {
      {"model", "anfe-build train" + light + " -o "},
      {"results", eval + " -o "},
      {"report", eval + " --html "},
      {"review", "anfe-dataset review test --limit 1 -o "},
      {"manifest", "anfe-dataset clean test --aside /dev/null" + light + " -o "}};
  write("notes", "my notes");
  write("labels", "file,age,gender\n");
  write("lines", "{\"format\":1}\n{}\n");
  must("anfe-embed train -o vec" + light);
  for (const auto& [kind, line] : writers) must(fmt::format("touch {1}; {0}{1} && {0}{1}", line, kind));
  for (const auto& [kind, line] : writers) {
    for (const char* file : {"model", "results", "report", "review", "manifest", "notes", "labels", "lines",
                             "vec/hog.npy", "vec/embedding.json", "vec/index.csv"}) {
      if (file != kind) expect_kept(file, line + file);
    }
  }
  expect_kept("results", "cp results second; anfe-report --html results second");
}

TEST_F(Outputs, NeverReplaceAFileThatTheRunFindsByItself) {
  write("own/catalogue.json", "{\"models\": {}}");
  write("empty/manifest.csv", "path,label\n../test/male/01.jpg,male\n");
  expect_kept("own/catalogue.json", eval + " --models own -o own/catalogue.json");
  expect_kept("empty/manifest.csv",
              "ln empty/manifest.csv link.csv; anfe-dataset clean empty -o link.csv" + light);
  write("clean.aside.csv", "my notes");
  expect_kept("clean.aside.csv", "anfe-dataset clean test -o clean.csv" + light);
}

TEST_F(Outputs, InAFolderLeaveTheUsersOwnFiles) {
  const std::string split = "anfe-dataset split train test --ratio 0.5 --no-cache -o ";
  const std::string embed = "anfe-embed train" + light + " -o ";
  for (const char* name : {"train.csv", "all.csv", "index.csv", "embedding.json", "hog.npy"}) {
    const fs::path file = fs::path(std::string("with-") + name) / name;
    write(file, file.extension() == ".npy" ? "\x93NUMPY" : "path,label\nmine.jpg,male\n");
    const bool is_part = file.stem() == "train" || file.stem() == "all";
    expect_kept(file, (is_part ? split : embed) + file.parent_path().native());
  }
  must(split + "parts && " + split + "parts --seed 1 && " + embed + "parts && " + embed + "parts");
  must("cp with-train.csv/train.csv parts");
  expect_kept("parts/train.csv", split + "parts");
}

TEST_F(Outputs, RespectThePermissionsThatTheUserGave) {
  const std::string clean = "anfe-dataset clean test -o clean.csv" + light;
  must(clean + "; chmod 600 clean.csv; " + clean);
  EXPECT_EQ(must("stat -c %a clean.csv").out, "600\n");
  expect_kept("model.json", "chmod a-w model.json; anfe-build test -o model.json" + light);
}

TEST_F(Outputs, ToADescriptorAreAppendedAndStandAlone) {
  must(eval + " -o results.json; ln -s /dev/stdout link");
  for (const char* output : {"/dev/stdout >>log", "/proc/self/fd/1 >>log", "link >>log", "/dev/fd/3 3>>log",
                             "/dev/stdout | cat >>log", "/dev/fd/3 3>&1 | cat >>log"}) {
    write("log", "earlier\n");
    must(eval + " -o " + output);
    ASSERT_THAT(read("log"), testing::StartsWith("earlier\n")) << output;
    EXPECT_EQ(Json::parse(read("log").substr(8))["summary"], json("results.json")["summary"]) << output;
  }
  expect_failure(eval + " -o /dev/stdout --html /dev/fd/1", 2, "is also another output");
  expect_failure(eval + " -o /dev/fd/77", 1, "cannot write /dev/fd/77");
  must("anfe-dataset clean test -o /dev/stdout --aside /dev/null" + light + " > clean.csv");
  EXPECT_THAT(read("clean.csv"), HasSubstr("\ntest/male/01.jpg,male"));
}

TEST_F(Outputs, AreWrittenThoughNobodyReadsTheMessages) {
  // The pipe's reader has ended before the command starts.
  const std::string closed = "exec 5> >(true); wait $!; ";
  run(closed + eval + " -o results.json >&5 2>&5");
  EXPECT_TRUE(exists("results.json"));
  run(closed + eval + " -o /dev/stdout --html page.html >&5 2>&5");
  EXPECT_TRUE(exists("page.html"));
  must(eval + " -o silent.json 2>&-");
  EXPECT_EQ(timeless("silent.json"), timeless("results.json"));
}

}  // namespace
}  // namespace anfe::test
