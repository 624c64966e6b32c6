#include "anfe/base/csv.hpp"
#include "support/faces.hpp"

namespace anfe::test {
namespace {

using Predict = WithSample;

TEST_F(Predict, FollowsTheOrderOfArgumentsAndStandardInput) {
  write("list", "test/male/02.jpg\r\n\ngone.jpg");
  std::vector<std::string> seen;
  for (const Json& line : predict("test/male/09.jpg - test/female/01.jpg $QUICK --jobs 4 < list")) {
    seen.push_back(line["path"].get<std::string>() + " " + line["status"].get<std::string>());
  }
  EXPECT_THAT(seen, testing::ElementsAre("test/male/09.jpg ok", "test/male/02.jpg ok", "gone.jpg unreadable",
                                         "test/female/01.jpg ok"));
}

TEST_F(Predict, ADoubtfulFaceIsUncertain) {
  const double p = predict("test/female/01.jpg $QUICK").at(0)["faces"][0]["p_female"];
  const auto label = [&](double least) {
    return predict(fmt::format("test/female/01.jpg $QUICK --min-confidence {}", least))
        .at(0)["faces"][0]["label"];
  };
  EXPECT_EQ(label(p - 1e-5), "female");
  EXPECT_EQ(label(std::min(p + 1e-5, 1.0)), "uncertain");
  expect_failure("anfe-predict test $QUICK --rule nearest", 2, "its rules are mean, whitened");
}

TEST_F(Predict, OddNamesComeOutWholeAndInert) {
  const std::vector<std::string> names = {"=1+1.jpg", "a,\"b\" <b>.JPG", "line\nbreak.jpg", "김é.jpg",
                                          "\xFF\xFE.jpg"};
  std::string arguments = "$QUICK";
  for (const std::string& name : names) {
    write(name, read("test/male/01.jpg"));
    arguments += " " + quote(name);
  }
  const std::vector<Json> lines = predict(arguments);
  CsvReader rows(must("anfe-predict --format csv " + arguments).out, "output", {{"path"}});
  for (std::size_t i = 0; i < names.size(); ++i) {
    ASSERT_TRUE(rows.next());
    EXPECT_EQ(rows.cell(0), (i == 0 ? "./" : "") + names[i]);
    EXPECT_EQ(rows.cell(rows.column({"label"})), "male");
    EXPECT_EQ(lines[i].value("path_hex", lines[i]["path"]), i == 4 ? "fffe2e6a7067" : names[i]);
  }
}

TEST_F(Predict, DrawingNeverReplacesAnImage) {
  write("test/male/01.faces.jpg", "the user's own");
  const std::string original = read("test/male/01.jpg");
  for (int time = 0; time < 2; ++time)
    must("anfe-predict test/male/01.jpg test/female/01.jpg --draw test/male $QUICK");
  EXPECT_EQ(read("test/male/01.jpg"), original);
  EXPECT_EQ(read("test/male/01.faces.jpg"), "the user's own");
  EXPECT_EQ(must("cd test/male; ls 01.faces-*").out, "01.faces-2.jpg\n01.faces-3.jpg\n");
  EXPECT_THAT(read("test/male/01.faces-2.jpg"), testing::StartsWith("\xFF\xD8"));
}

}  // namespace
}  // namespace anfe::test
