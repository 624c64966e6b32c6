#include "support/faces.hpp"

namespace anfe::test {
namespace {

class OtherTools : public WithSample {
 protected:
  OtherTools() { must("anfe-build train -o model.json --sizes 5 $QUICK"); }

  /// A row for each image of `part`. In `cells`, the shell knows `$f` as its path and `$truth` as its label.
  void write_table(const std::string& header, const std::string& cells,
                   const std::string& part = "test") const {
    must(
        fmt::format("echo {} > tool.csv; for f in {}/*/*; do truth=$(basename $(dirname $f)); echo \"{}\"; "
                    "done >> tool.csv",
                    header, part, cells));
  }

  Json score() {
    messages = must(evaluate).err;
    return summary_of(json("results.json"), "tool/baseline/all");
  }

  const std::string evaluate = "anfe-eval test -m model.json -o results.json $QUICK --predictions tool.csv";
  std::string messages;
};

TEST_F(OtherTools, AreScoredByTheirAnswersAndNotByTheTruthBesideThem) {
  for (const std::string header :
       {"path,label,y_pred", "path,gender,predicted_class", "path,true_gender,gender"}) {
    write_table(header, "$f,$truth,male");
    EXPECT_EQ(score()["accuracy"], 0.5) << header;
    EXPECT_THAT(messages, HasSubstr("scoring the column " + header.substr(header.rfind(',') + 1)));
  }
  write_table("path,label,p_male", "$f,$truth,0.9");
  EXPECT_EQ(score()["tn"], 15);
}

TEST_F(OtherTools, AreRefusedWhereTheirColumnIsUnclear) {
  for (const char* header : {"path,label,gender", "path,label,output", "path,pred_a,pred_b"}) {
    write_table(header, "$f,$truth,male");
    expect_failure(evaluate, 1, "name the right one 'prediction'");
  }
  write_table("path,label,score", "$f,$truth,0.1");
  expect_failure(evaluate, 1, "may be the truth");
  write_table("path,label,y_pred", "$f,$truth,1");
  expect_failure(evaluate, 1, "could mean either class");
}

TEST_F(OtherTools, MayHaveNoAnswer) {
  write("tool.csv", "path,p_female\ntest/male/01.jpg,NA\ntest/male/02.jpg,NaN\ntest/male/03.jpg,0.1\n");
  EXPECT_EQ(score()["classified"], 1);
  // A label without its probability is an answer, but no ground for a curve.
  write("tool.csv", "path,prediction,p_female\ntest/male/01.jpg,male,NA\ntest/female/01.jpg,female,0.6\n");
  const Json row = score();
  EXPECT_EQ((Json{row["classified"], row["auc"], row["calibration_error"]}), (Json{2, nullptr, nullptr}));
}

TEST_F(OtherTools, DoNotAnswerForOtherImagesOfTheSameNames) {
  must("mkdir other; cp -r train other/test");
  for (const char* cells :
       {"$f,male", "/elsewhere/$f,male", "/elsewhere/set-b/${f#*/},male", "other/test/${f#*/},male"}) {
    write_table("path,prediction", cells, "train");
    expect_failure(evaluate, 1, "none of its rows is for an image of the dataset");
  }
  must("cp -r test copy");
  for (const char* cells : {"/elsewhere/$f,male", "${f#*/},male", "copy/${f#*/},male"}) {
    write_table("path,prediction", cells);
    EXPECT_EQ(score()["classified"], 30) << cells;
  }
}

}  // namespace
}  // namespace anfe::test
