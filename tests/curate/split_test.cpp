#include <random>
#include <set>

#include "fixture.hpp"

namespace anfe::test {
namespace {

class Split : public Curate {
 protected:
  /// Writes m.csv. `picture` is the same in all copies, whose persons differ.
  void add_images(PerLabel<int> counts, bool linked) const {
    std::mt19937 random(5);
    std::string text = "path,label,person,picture\n";
    for (int i = 0; i < counts.female + counts.male; ++i) {
      const int picture = linked && i % 7 == 6 ? static_cast<int>(random() % i) / 7 * 7 : i;
      draw(fmt::format("in/{}.jpg", i), resized(blotches(picture), picture != i && i % 2 ? 1.5 : 1));
      text += fmt::format("in/{}.jpg,{},{},{}\n", i, i < counts.female ? "female" : "male",
                          linked && i % 5 ? fmt::format("P{}", i / 3) : "", picture);
    }
    write("m.csv", text);
  }

  Outcome split(const std::string& arguments) const {
    return must("anfe-dataset split --cache cache " + arguments);
  }

  std::pair<int, int> counts(const fs::path& manifest) const {
    const auto labels = count_labels(read_manifest(folder / manifest));
    return {labels.female, labels.male};
  }

  void expect_apart(const fs::path& train, const fs::path& test) const {
    std::set<std::string> seen;
    for (const auto& [path, sample] : rows(train)) seen.insert({sample.person, sample.cell("picture")});
    seen.erase("");
    for (const auto& [path, sample] : rows(test))
      EXPECT_FALSE(seen.contains(sample.person) || seen.contains(sample.cell("picture"))) << test << path;
  }
};

TEST_F(Split, WritesThePapersSizesEachInsideTheNext) {
  add_images({2000, 2050}, false);
  split("m.csv -o out");
  for (const auto& [side, sizes] : std::map<std::string, std::vector<int>>{
           {"train", {100, 200, 300, 400, 500, 1000}}, {"test", {500, 1000}}}) {
    std::map<std::string, std::string> smaller;
    for (const int size : sizes) {
      const std::string name = fmt::format("out/{}-{}.csv", side, size);
      EXPECT_THAT(counts(name), Pair(size, size));
      const auto labels = column(name, "label");
      EXPECT_TRUE(std::ranges::includes(labels, smaller));
      smaller = labels;
    }
  }
  expect_apart("out/train.csv", "out/test.csv");
  EXPECT_THAT(counts("out/unused.csv"), Pair(0, 50));
}

TEST_F(Split, NoPersonAndNoCopyIsOnBothSidesAndNoRowIsLost) {
  add_images({70, 110}, true);
  for (int seed = 0; seed < 4; ++seed) {
    split(fmt::format("m.csv -o ratio --ratio 0.7 --seed {}", seed));
    split(fmt::format("m.csv -o sizes --train-sizes 10,20 --test-sizes 25 --seed {}", seed));
    split(fmt::format("m.csv -o folds --folds 3 --seed {}", seed));
    for (const std::string start : {"ratio/", "sizes/", "folds/fold-0-", "folds/fold-1-", "folds/fold-2-"}) {
      expect_apart(start + "train.csv", start + "test.csv");
      for (const char* side : {"train.csv", "test.csv"})
        EXPECT_EQ(counts(start + side).first, counts(start + side).second) << start << side;
    }
    EXPECT_THAT(counts("ratio/test.csv"), Pair(21, 21));
    EXPECT_THAT(counts("sizes/test-25.csv"), Pair(25, 25));
    for (const fs::path out : {"ratio", "sizes", "folds"}) {
      auto written = column(out / "all.csv", "picture");
      written.merge(column(out / "unused.csv", "picture"));
      EXPECT_EQ(written, column("m.csv", "picture"));
    }
  }
}

TEST_F(Split, KeepsMirrorImagesTogetherAndSaysThatItKnowsNoPersons) {
  std::string text = "path,label,picture\n";
  for (int i = 0; i < 20; ++i) {
    const Label label = both_labels[i % 2];
    draw(fmt::format("{}.jpg", i), portrait(label, i));
    draw(fmt::format("{}_b.jpg", i), mirrored(portrait(label, i)));
    text += fmt::format("{0}.jpg,{1},{0}\n{0}_b.jpg,{1},{0}\n", i, to_string(label));
  }
  write("m.csv", text);
  EXPECT_THAT(split("m.csv -o out --ratio 0.5").err, HasSubstr("no row has a person"));
  expect_apart("out/train.csv", "out/test.csv");
}

TEST_F(Split, GivesPersonsOfTwoNumberingsAFolderEach) {
  for (int i = 0; i < 8; ++i) draw(fmt::format("{}.jpg", i), blotches(i));
  write("a.csv", "path,label,person\n0.jpg,f,1\n1.jpg,f,2\n2.jpg,m,3\n3.jpg,m,4\n");
  write("b.csv", "path,label,person\n4.jpg,f,1\n5.jpg,f,2\n6.jpg,m,3\n7.jpg,m,4\n");
  split("a.csv b.csv -o out --ratio 0.5 --class-folders --person-numbers separate");
  EXPECT_EQ(must("ls -d out/*/*/* | cut -d/ -f4 | sort -u | wc -l").out, "8\n");
}

TEST_F(Split, OnlyTheSeedChangesTheResult) {
  add_images({30, 50}, true);
  pass_through_spreadsheet("m.csv", "saved.csv");
  split("m.csv -o a --ratio 0.5 --jobs 1");
  split("saved.csv -o b --ratio 0.5 --jobs 3");
  split("m.csv -o c --ratio 0.5 --seed 1");
  EXPECT_EQ(read("a/all.csv"), read("b/all.csv"));
  EXPECT_NE(read("a/all.csv"), read("c/all.csv"));
}

TEST_F(Split, KeepsTheProportionsOnRequestAndRemembersAnEarlierSplit) {
  add_images({20, 40}, false);
  write("in/text.jpg", "text");
  draw("in/new.jpg", blotches(99));
  write("m.csv", read("m.csv") + "in/text.jpg,male\nin/new.jpg,mael\n");
  EXPECT_THAT(split("m.csv -o a --ratio 0.75 --keep-all").err, HasSubstr("'mael' is neither"));
  EXPECT_THAT(column("a/unused.csv", "label_before"), ElementsAre(Pair("in/new.jpg", "mael")));
  EXPECT_THAT(counts("a/train.csv"), Pair(15, 30));
  EXPECT_THAT(column("a/unused.csv", "reason"),
              ElementsAre(Pair("in/new.jpg", "unlabelled"), Pair("in/text.jpg", "unreadable")));
  split("a/all.csv -o b --folds 2 --keep-all");
  EXPECT_EQ(column("b/all.csv", "source_split").size(), 60);
}

TEST_F(Split, LeavesOutSizesThatAreTooLargeAndExplainsWhenNoneFits) {
  add_images({12, 12}, false);
  EXPECT_THAT(split("m.csv -o a --train-sizes 5,9 --test-sizes 4,8").err, HasSubstr("left out train-9"));
  EXPECT_THAT(counts("a/test.csv"), Pair(4, 4));
  EXPECT_FALSE(exists("a/test-8.csv") || exists("a/train-9.csv"));
  const std::string command = "anfe-dataset split m.csv --no-cache ";
  expect_failure(command + "-o b", 1, "12 female and 12 male usable images");
  expect_failure(command + "-o b --folds 13", 1, "too few for both classes in 13 folds");
  expect_failure(command + "-o b --folds 2 --ratio 0.5", 2, "excludes");
  expect_failure(command + "-o a --folds 2", 1, "is not of this split");
  EXPECT_FALSE(exists("b"));
}

TEST_F(Split, ClassFoldersKeepPersonsAndReplaceNothing) {
  std::string text = "path,label,person\n";
  for (int i = 0; i < 12; ++i) {
    draw(fmt::format("in/{}/same.jpg", i), blotches(i));
    text += fmt::format("in/{}/same.jpg,{},{}\n", i, i % 2 ? "f" : "m",
                        i == 0  ? "../../.."
                        : i % 2 ? fmt::format("Kim{}", i)
                                : "");
  }
  write("m.csv", text);
  const std::string command = "anfe-dataset split m.csv -o out --ratio 0.5 --class-folders --no-cache";
  must(command);
  must(command);
  const std::string digests = " -name '*.jpg' -exec sha256sum {} + | cut -c-64 | sort";
  EXPECT_EQ(must("find out/train out/test" + digests).out, must("find in" + digests).out);
  EXPECT_THAT(must("anfe-dataset stats out --by person,split --format csv").out,
              testing::AllOf(HasSubstr("person,Kim1,1,1,0"), HasSubstr("split,test,6,3,3")));

  write("out/test/male/same.jpg", "edited");
  expect_failure(command, 1, "images are never replaced");
  EXPECT_EQ(read("out/test/male/same.jpg"), "edited");
  write("out/train/male/older.jpg", "older");
  expect_failure(command, 1, "older.jpg is not of this split");
}

}  // namespace
}  // namespace anfe::test
