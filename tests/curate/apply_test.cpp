#include <random>

#include "anfe/base/digest.hpp"
#include "anfe/curate/agreement.hpp"
#include "fixture.hpp"

namespace anfe::test {
namespace {

// The worked example in G. Cardillo's fleiss.m (MATLAB File Exchange 15426): 14 raters and 10 patients.
TEST(Kappa, MatchesAPublishedExample) {
  const std::vector<Votes> items = {{0, 0, 0, 0, 14}, {0, 2, 6, 4, 2}, {0, 0, 3, 5, 6}, {0, 3, 9, 2, 0},
                                    {2, 2, 8, 1, 1},  {7, 7, 0, 0, 0}, {3, 2, 6, 3, 0}, {2, 5, 3, 2, 2},
                                    {6, 5, 2, 1, 0},  {0, 2, 2, 3, 7}};
  EXPECT_NEAR(fleiss_kappa(items).kappa.value(), 0.2099, 5e-5);
}

TEST(Kappa, TakesUnequalNumbersOfRaters) {
  // Agreement is (1 + 1/3) / 2, and by chance (2/3)^2 + (1/3)^2.
  const Agreement agreement = fleiss_kappa({{2, 0}, {1, 2}, {0, 1}, {0, 0}});
  EXPECT_EQ(agreement.items, 2);
  EXPECT_NEAR(agreement.kappa.value(), 0.25, 1e-12);
  EXPECT_EQ(fleiss_kappa({{2, 0}, {0, 5}}).kappa, 1);
  EXPECT_FALSE(fleiss_kappa({{2, 0}, {3, 0}}).kappa);
  EXPECT_FALSE(fleiss_kappa({{1, 0}}).kappa);
}

TEST(Kappa, IsNearZeroForRandomVotes) {
  std::mt19937_64 random(3);
  std::vector<Votes> items(5000, Votes(3));
  for (Votes& votes : items) {
    for (auto raters = 2 + random() % 4; raters > 0; --raters) ++votes[random() % 4 % 3];
  }
  EXPECT_NEAR(fleiss_kappa(items).kappa.value(), 0, 0.03);
}

class Apply : public Curate {
 protected:
  Apply() {
    for (const char name : std::string("abcdefg"))
      write(fmt::format("set/{}.jpg", name), std::string(1, name));
    write("set/m.csv",
          "path,label,person,flag,site\n"
          "a.jpg,female,,likely wrong label; in both lists,x\nb.jpg,male,,likely wrong label,x\nc.jpg,,,,x\n"
          "d.jpg,male,P,,x\ne.jpg,male,P,,x\nf.jpg,female,,,x\ng.jpg,female,,,x\n");
  }
};

TEST_F(Apply, TheMajorityWinsAndTiesAreFlaggedUnlessOneSaysChild) {
  write("1.csv", "path,decision\na.jpg,male\nb.jpg,male\nc.jpg,F\nd.jpg,child\nf.jpg,bad\ng.jpg,bad\n");
  write("2.csv", "path,decision\na.jpg,male\nb.jpg,male\nd.jpg,male\nf.jpg,female\ng.jpg,Bad\n");
  write("3.csv", "path,decision\na.jpg,child\nb.jpg,\nzz.jpg,bad\n");
  const Outcome outcome = must("anfe-dataset apply set/m.csv 1.csv 2.csv 3.csv -o out/r.csv");
  EXPECT_THAT(column("out/r.csv", "label"),
              ElementsAre(Pair("set/a.jpg", "male"), Pair("set/b.jpg", "male"), Pair("set/c.jpg", "female"),
                          Pair("set/f.jpg", "female")));
  EXPECT_THAT(column("out/r.csv", "flag"),
              ElementsAre(Pair("set/a.jpg", "in both lists"), Pair("set/f.jpg", "reviewers disagree")));
  EXPECT_THAT(column("out/r.csv", "label_before"), ElementsAre(Pair("set/a.jpg", "female")));
  EXPECT_EQ(column("out/r.csv", "votes").at("set/a.jpg"), "male 2, child 1");
  EXPECT_EQ(column("out/r.csv", "site").size(), 4);
  EXPECT_THAT(
      column("out/r.aside.csv", "reason"),
      ElementsAre(Pair("set/d.jpg", "minor"), Pair("set/e.jpg", "minor"), Pair("set/g.jpg", "bad_image")));
  // Agreement is 7/15, and by chance 284/900.
  EXPECT_THAT(outcome.out, HasSubstr("kappa: 0.221 over 5 images"));
  EXPECT_THAT(outcome.out, HasSubstr("1 confirmed, 2 relabelled, 1 tied"));
  EXPECT_THAT(outcome.out, HasSubstr("1 decision on images that the dataset lacks"));
  EXPECT_THAT(group_columns(read_manifest(folder / "out/r.aside.csv")), ElementsAre("site"));
}

TEST_F(Apply, TheDigestFindsAMovedImageAndPassesOverAReplacedOne) {
  write("1.csv", fmt::format("path,digest,decision\nold/name.jpg,sha256:{},bad\nb.jpg,sha256:{},bad\n",
                             short_digest("a"), short_digest("what b was")));
  must("anfe-dataset apply set/m.csv 1.csv -o r.csv");
  EXPECT_THAT(column("r.aside.csv", "reason"), ElementsAre(Pair("set/a.jpg", "bad_image")));
}

TEST_F(Apply, ReviewersCanBringBackAllButMinors) {
  write("set/aside.csv", "path,label,reason\na.jpg,male,no_face\nb.jpg,male,minor\nc.jpg,male,no_face\n");
  write("1.csv", "path,decision\na.jpg,male\nb.jpg,male\n");
  must("anfe-dataset apply set/aside.csv 1.csv -o r.csv");
  EXPECT_THAT(column("r.csv", "label"), ElementsAre(Pair("set/a.jpg", "male")));
  EXPECT_THAT(column("r.aside.csv", "reason"),
              ElementsAre(Pair("set/b.jpg", "minor"), Pair("set/c.jpg", "no_face")));
}

TEST_F(Apply, BadInputIsExplainedAndNothingIsWritten) {
  const std::string command = "anfe-dataset apply set/m.csv 1.csv -o r.csv";
  write("1.csv", "path,decision\na.jpg,maybe\n");
  expect_failure(command, 1, "1.csv, line 2: unknown decision 'maybe'");
  write("1.csv", "path,decision\na.jpg,male\n./a.jpg,bad\n");
  expect_failure(command, 1, "1.csv, line 3: a second, different decision");
  write("1.csv", "path,decision\nzz.jpg,male\n");
  expect_failure(command, 1, "none of its images, such as zz.jpg");
  write("1.csv", "path,label\na.jpg,male\n");
  expect_failure(command, 1, "path, decision");
  expect_failure("anfe-dataset apply set/m.csv 1.csv ./1.csv -o r.csv", 2, "given twice");
  expect_failure("anfe-dataset apply set/m.csv 1.csv -o set/m.csv", 2, "is also an input");
  EXPECT_FALSE(exists("r.csv") || exists("r.aside.csv"));
}

}  // namespace
}  // namespace anfe::test
