// Vectors that were made elsewhere, as a folder with NAME.npy and index.csv.
#include <random>

#include "anfe/pipeline/npy.hpp"
#include "support/faces.hpp"

namespace anfe::test {
namespace {

class GivenVectors : public WithSample {
 protected:
  /// Female and male by turns, and far apart.
  static Matrix vectors(unsigned seed, int rows = 40, int columns = 8) {
    std::mt19937 random(seed);
    std::normal_distribution<float> normal;
    Matrix values = Matrix::NullaryExpr(rows, columns, [&] { return normal(random); });
    for (int row = 0; row < rows; ++row) values(row, 0) += row % 2 == 0 ? 9 : -9;
    return values;
  }

  void save(const fs::path& file, const Matrix& values) const {
    AtomicFile array(folder / file);
    write_npy(array, values, all_rows(values.rows()));
    array.commit();
  }

  /// `row_of` gives each line below the header.
  void index(const fs::path& name, const std::string& header,
             const std::function<std::string(int)>& row_of) const {
    std::string text = header + "\n";
    for (int row = 0; row < 40; ++row) text += row_of(row) + "\n";
    write(name / "index.csv", text);
  }

  static std::string label(int row) { return row % 2 == 0 ? "female" : "male"; }

  void make(const fs::path& file, const Matrix& values) const {
    save(file, values);
    index(file.parent_path(), "label", label);
  }
};

TEST_F(GivenVectors, AreBuiltOnEvaluatedAndCompared) {
  make("a/Mine.npy", vectors(1));
  save("b/mine.npy", vectors(2));
  index("b", ",y,site,reason", [](int row) {
    return fmt::format("{},{},{},{}", 100 - row, row % 2, row < 20 ? "north" : "south",
                       row < 2 ? "blurred" : "");
  });
  const std::string options = " --columns label=y --labels 0=female,1=male -o results.json";
  must("anfe-build a -o model.json; anfe-eval b -m model.json --html report.html" + options);
  EXPECT_EQ(summary_of(json("results.json"), "mine/whitened/all")["accuracy"], 1.0);
  EXPECT_EQ(json("results.json")["omitted"]["set_aside"], 2);
  for (const Json& row : json("results.json")["groups"]) EXPECT_EQ(row["column"], "site");
  for (const char* datasets : {"b", "a b", "a --test b", "a b --cross"}) {
    must(fmt::format("anfe-compare {}{}", datasets, options));
    EXPECT_EQ(json("results.json")["summary"][0]["accuracy"], 1.0) << datasets;
  }
  expect_failure("anfe-compare a --test b --columns label=typo", 2, "typo");
  expect_failure("anfe-build a --detector hog -o model.json", 2, "made elsewhere");
  expect_failure("anfe-dataset clean a -o clean.csv", 1, "holds vectors");
  expect_failure("anfe-dataset average a -o averages", 1, "holds vectors");
}

TEST_F(GivenVectors, NeverMeetTheEmbedderOfTheSameName) {
  make("a/lbp.npy", vectors(1));
  EXPECT_THAT(must("anfe-build a -o given.json").out, HasSubstr("lbp*"));
  must("anfe-embed train -o own --detector none --embedder lbp; anfe-build own -o own.json");
  for (const char* command : {"anfe-predict test", "anfe-eval test", "anfe-eval own"})
    expect_failure(fmt::format("{} -m given.json", command), 1, "cannot make those from photos");
  for (const char* model : {"", "-m fast", "-m own.json"})
    expect_failure(fmt::format("anfe-eval a {}", model), 1, "made elsewhere");
  expect_failure("anfe-build a own -o model.json", 2, "cannot be joined");
  expect_failure("anfe-compare a --test own", 1, "other embedders");
}

TEST_F(GivenVectors, ThatWereTrainedOnAreLeftOutOfATest) {
  make("a/first.npy", vectors(1));
  save("a/second.npy", vectors(2));
  Matrix mixed = vectors(3);
  mixed.topRows(6) = vectors(2).topRows(6).cast<Eigen::half>().cast<float>();
  make("b/second.npy", mixed);
  must("anfe-build a -o model.json");
  EXPECT_THAT(must("anfe-eval b -m model.json --embedder second").out, HasSubstr("Left out 6 images"));
}

TEST_F(GivenVectors, ShareTheirPersonsOnlyIfTheUserSaysSo) {
  save("a/v.npy", vectors(1));
  save("b/v.npy", vectors(2));
  index("a", "label,person", [](int row) { return fmt::format("{},{}", label(row), row % 20); });
  index("b", "label,person", [](int row) { return fmt::format("{},{}", label(row), row % 20); });
  must("anfe-build a -o model.json");
  expect_failure("anfe-eval b -m model.json", 2, "--person-numbers");
  expect_failure("anfe-eval b -m model.json --person-numbers shared", 1, "or on their persons");
  must("anfe-eval b -m model.json --person-numbers separate");
}

TEST_F(GivenVectors, OfOnePhotoAreKnownByTheIndexsPaths) {
  save("a/v.npy", vectors(1));
  save("b/v.npy", vectors(2));
  const auto with_photos = [](int photos) {
    return [photos](int row) {
      return fmt::format("../{}/{}/{:02}.jpg,{}", row < photos ? "train" : "gone", label(row), row / 2 + 1,
                         label(row));
    };
  };
  index("a", "path,label", with_photos(30));
  index("b", "path,label", with_photos(4));
  EXPECT_THAT(must("anfe-build a -o model.json; anfe-eval b -m model.json").out,
              HasSubstr("Left out 4 images"));
}

TEST_F(GivenVectors, ThatAreFaultyAreRefusedByTheirRow) {
  const std::string build = "anfe-build a -o model.json";
  make("a/v.npy", vectors(1, 39));
  expect_failure(build, 1, "has 39 rows, but index.csv has 40");
  Matrix faulty = vectors(1);
  faulty(17, 3) = NAN;
  save("a/v.npy", faulty);
  expect_failure(build, 1, "row 17");
  faulty.row(17).setZero();
  save("a/v.npy", faulty);
  EXPECT_THAT(must(build).out, HasSubstr("20 female and 19 male"));

  make("b/v.npy", vectors(2, 40, 9));
  expect_failure("anfe-eval b -m model.json", 1, "8 values");
  expect_failure("anfe-compare a --test b", 1, "8 values");
  make("c/training.npy", vectors(3));
  expect_failure("anfe-build c -o model.json", 1, "rename the file");
}

using ClassNumbers = WithSample;

TEST_F(ClassNumbers, CanBeExplainedAfterEmbedding) {
  std::string manifest = "img,y\n";
  for (int i = 1; i <= 15; ++i)
    manifest += fmt::format("train/female/{0:02}.jpg,1\ntrain/male/{0:02}.jpg,2\n", i);
  write("m.csv", manifest);
  must("anfe-embed m.csv --columns path=img,label=y -o vectors --detector hog --embedder anfenet");
  expect_failure("anfe-build vectors -o model.json -q", 1, "--labels");
  EXPECT_THAT(must("anfe-build vectors --labels 1=female,2=male -o model.json").out,
              HasSubstr("15 female and 15 male"));
}

}  // namespace
}  // namespace anfe::test
