#include <fstream>

#include "anfe/base/json_list.hpp"
#include "support/faces.hpp"

namespace anfe::test {
namespace {

class Findings : public WithSample {
 protected:
  Findings() { must("anfe-build train -o model.json --sizes 5 $QUICK"); }

  const std::string evaluate = "anfe-eval -m model.json -o results.json $QUICK ";
};

TEST_F(Findings, NameNoWorstAmongSmallGroupsAndShowOneWithoutAFace) {
  write("blank.jpg", "no photo");
  write("list.csv",
        "path,label,site\ntest/female/01.jpg,f,NA\ntest/male/01.jpg,m,NA\ntest/male/"
        "02.jpg,f,b\nblank.jpg,m,c\n");
  EXPECT_THAT(must(evaluate + "list.csv").out,
              testing::AllOf(Not(HasSubstr("Worst")), HasSubstr("No image was classified in site c"),
                             testing::ContainsRegex("site +NA +2 ")));
  EXPECT_EQ(json("results.json")["worst_groups"], Json::array());
}

TEST_F(Findings, SayWhenLabelsSeemSwapped) {
  EXPECT_THAT(must(evaluate + "test").out, Not(HasSubstr("swapped")));
  must("mv test/male test/women; mv test/female test/men");
  const Outcome outcome = must(evaluate + "test");
  EXPECT_THAT(outcome.err, HasSubstr("swapped"));
  EXPECT_THAT(outcome.out, HasSubstr("swapped"));
  EXPECT_THAT(must("anfe-report results.json").out, HasSubstr("swapped"));
}

TEST_F(Findings, OnTheTrainingSetAreMarkedInAMergedTable) {
  must(evaluate + "train --keep-trained");
  EXPECT_THAT(must("anfe-report results.json --format markdown").out,
              HasSubstr("that the model was trained on"));
}

TEST_F(Findings, AreNotMadeFromAClassOfTwoFaces) {
  must("rm train/male/{0[3-9],1?}.jpg");
  expect_failure("anfe-build train -o few.json $QUICK", 1, "the class 'male' has only 2 accepted faces");
  EXPECT_FALSE(exists("few.json"));
}

TEST_F(Findings, OfAComparisonHaveMcNemarsTests) {
  write(
      "two.json",
      R"({"heads": [{"embedders": ["dinov2"], "classifier": "mean"}, {"embedders": ["lbp"], "classifier": "mean"}]})");
  must(
      "anfe-compare train --recipe two.json --folds 3 -o compared.json --detector hog --cache .shared-cache");
  const Json test = json("compared.json")["paired_tests"].at(0);
  EXPECT_THAT(must("anfe-report compared.json --mcnemar --format csv").out,
              testing::AllOf(HasSubstr(fmt::format("{},{},30,", test["first"].get<std::string>(),
                                                   test["second"].get<std::string>())),
                             HasSubstr(fmt::format(",{:.2g}\n", test["p_mcnemar"].get<double>()))));
  edit("compared.json", [](Json& results) { results["paired_tests"].clear(); });
  expect_failure("anfe-report compared.json --mcnemar", 2, "only one method");
}

TEST_F(Findings, AreReadOneImageAtATime) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer cannot run under a limit of memory";
#endif
  must(evaluate + "test --with-embeddings");
  const std::string text = read("results.json"), table = must("anfe-report results.json").out;
  const std::size_t start = text.find("{\"path\""), end = text.find('\n', start);
  const std::string record = text.substr(start, end - start) + std::string(200'000, ' ');
  {
    std::ofstream file(folder / "results.json");
    file << text.substr(0, start);
    for (int i = 0; i < 1000; ++i) file << record;
    file << text.substr(start);
  }
  EXPECT_EQ(must("prlimit --data=150000000 anfe-report results.json").out, table);
}

using JsonList = InFolder;

TEST_F(JsonList, IsSplitWhateverTheLayout) {
  const Json items = {{{"a", "],\"\\"}, {"images", {1, 2}}}, "[", {3, {4}}, nullptr};
  Json document = {
      {"before", {{"images", {5}}}}, {"note", "\"images\": ["}, {"images", items}, {"after", {6}}};
  const std::string layouts[] = {document.dump(), document.dump(3)};
  document["images"].clear();
  for (const std::string& text : layouts) {
    write("list.json", text);
    EXPECT_EQ(read_json_without_items(folder / "list.json", "images"), document);
    Json seen = Json::array();
    for_each_json_item(folder / "list.json", "images", [&](const Json& item) { seen.push_back(item); });
    EXPECT_EQ(seen, items);
    for (std::size_t length = 0; length < text.size(); length += 7) {
      write("list.json", text.substr(0, length));
      EXPECT_THAT(error_of([&] { read_json_without_items(folder / "list.json", "images"); }),
                  HasSubstr("not valid JSON"));
    }
  }
}

}  // namespace
}  // namespace anfe::test
