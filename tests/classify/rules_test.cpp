#include <Eigen/LU>
#include <random>

#include "anfe/classify/logistic.hpp"
#include "anfe/classify/mean.hpp"
#include "support/commands.hpp"

namespace anfe::test {
namespace {

/// Two classes that differ along the first axis, with noise that is largest along the diagonal.
struct Cloud {
  Matrix vectors;
  Examples examples;

  Cloud(int count, int width, unsigned seed) : vectors(count, width) {
    std::mt19937 random(seed);
    std::normal_distribution<float> normal;
    examples.vectors = {{&vectors}, all_rows(count)};
    for (int i = 0; i < count; ++i) {
      const float shared = 3 * normal(random);
      for (float& value : vectors.row(i)) value = 5 + shared + normal(random);
      vectors(i, 0) += i % 2 ? -2 : 2;
      examples.labels.push_back(both_labels[i % 2]);
      examples.folds.push_back(i % 5);
    }
  }

  Fitted fit(int kind, int jobs = 1) const { return classifier_kinds()[kind].fit(examples, {.jobs = jobs}); }
};

constexpr int mean = 0, whitened = 1;

TEST(NearestMean, MeasuresBetweenUnitVectorsAndGivesTiesToMale) {
  const NearestMean rule({Eigen::RowVector2f(10, 0), Eigen::RowVector2f(0, 0.5)});
  const Matrix faces{{3, 4}, {7, 7}};
  const auto distances = rule.distances(faces);
  EXPECT_NEAR(distances.female[0], std::sqrt(0.8), 1e-12);
  EXPECT_NEAR(distances.male[0], std::sqrt(0.4), 1e-12);
  EXPECT_EQ(rule.score(faces)[1], 0);
  EXPECT_EQ(label_of_score(0), Label::male);
}

TEST(NearestMean, AveragesTheRawVectors) {
  const Matrix vectors{{1, 0}, {3, 10}, {0, 4}};
  const Examples examples{{{&vectors}, {0, 1, 2}}, {Label::female, Label::female, Label::male}, {0, 1, 0}};
  EXPECT_EQ(classifier_kinds()[mean].fit(examples, {}).classifier->to_json(),
            Json::parse(R"({"female":[2,5],"male":[0,4]})"));
}

TEST(Whitened, FollowsTheTextbookFormulaWithFewAndWithManyVectors) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    const int count = seed % 2 ? 16 : 600, width = 24;
    const Cloud cloud(count, width, seed);
    Eigen::MatrixXd x = unit_rows(cloud.vectors).cast<double>();
    const auto female = Eigen::seqN(0, count / 2, 2), male = Eigen::seqN(1, count / 2, 2);
    const auto all = Eigen::seqN(0, width);
    const Eigen::RowVectorXd female_mean = x(female, all).colwise().mean(),
                             male_mean = x(male, all).colwise().mean();
    for (int i = 0; i < count; ++i) x.row(i) -= i % 2 ? male_mean : female_mean;

    const Eigen::MatrixXd covariance = x.transpose() * x / count;
    const Eigen::MatrixXd target = Eigen::MatrixXd::Identity(width, width) * covariance.trace() / width;
    double noise = 0;
    for (const auto& row : x.rowwise())
      noise += (row.transpose() * row - covariance).squaredNorm() / count / count;
    const double share = std::min(1.0, noise / (covariance - target).squaredNorm());
    const Eigen::VectorXd expected =
        ((1 - share) * covariance + share * target).inverse() * (female_mean - male_mean).transpose();

    const Eigen::VectorXd direction =
        floats_from_json(cloud.fit(whitened).classifier->to_json()["direction"]).cast<double>();
    EXPECT_NEAR(direction.normalized().dot(expected.normalized()), 1, 1e-6) << seed;
  }
}

TEST(Whitened, HeldOutScoresAreThoseOfARuleWithoutTheFold) {
  // With 26 vectors, only those of all folds together outnumber the dimensions.
  for (const int count : {26, 1500}) {
    Cloud cloud(count, 24, 4);
    for (int i = 0; i < count; ++i) {
      if (cloud.examples.folds[i] == 0) cloud.examples.labels[i] = Label::female;  // a fold of one class
      if (cloud.examples.folds[i] == 1) cloud.vectors(i, 5) += 1000;  // and one far from the rest
    }
    const Eigen::VectorXd held_out = cloud.fit(whitened).held_out;
    for (int fold = 0; fold < 5; ++fold) {
      Examples rest = cloud.examples.subset(cloud.examples.outside_fold(fold));
      std::ranges::fill(rest.folds, 0);  // so that its covariance is computed in one piece
      const Rows held = cloud.examples.in_fold(fold);
      const Eigen::VectorXd expected = classifier_kinds()[whitened].fit(rest, {}).classifier->score_all(
          cloud.examples.subset(held).vectors);
      EXPECT_TRUE(held_out(held).isApprox(expected, 1e-3)) << count << " " << fold;
    }
  }
}

TEST(Classifiers, IgnoreLengthAndThreadsAndSurviveTheirFile) {
  const Cloud cloud(60, 10, 1);
  for (const int kind : {mean, whitened}) {
    const Fitted fitted = cloud.fit(kind);
    const Eigen::VectorXd scores = fitted.classifier->score(cloud.vectors);
    EXPECT_TRUE(fitted.classifier->score(cloud.vectors * 8).isApprox(scores));
    EXPECT_EQ(cloud.fit(kind, 3).held_out, fitted.held_out);
    const Json stored = Json::parse(to_text(fitted.classifier->to_json()));
    EXPECT_EQ(classifier_kinds()[kind].from_json(stored)->score(cloud.vectors), scores);
  }
}

TEST(Classifiers, HeldOutScoresOfNoiseAreAtChance) {
  Cloud cloud(400, 300, 2);
  cloud.vectors.col(0).setZero();
  const Fitted fitted = cloud.fit(whitened);
  int right = 0;
  for (int i = 0; i < 400; ++i)
    right += label_of_score(fitted.held_out[i]) == cloud.examples.labels[i] ? 1 : 0;
  EXPECT_NEAR(right, 200, 35);
}

TEST(Logistic, RecoversTrueLogOddsAndDropsAMisleadingMember) {
  // For N(+1, 1) against N(-1, 1), the log-odds are 2x, however rare one class is.
  std::mt19937 random(3);
  std::normal_distribution<double> normal;
  Eigen::MatrixXd scores(8000, 2);
  std::vector<Label> labels;
  for (int i = 0; i < scores.rows(); ++i) {
    const double sign = i % 5 == 0 ? 1 : -1;
    labels.push_back(label_of_score(sign));
    scores.row(i) << sign + normal(random), -sign + normal(random);
  }
  const Logistic fitted = fit_logistic(scores, labels, true);
  EXPECT_NEAR(fitted.weights[0], 2, 0.12);
  EXPECT_EQ(fitted.weights[1], 0);
  EXPECT_NEAR(fitted.bias, 0, 0.1);
}

}  // namespace
}  // namespace anfe::test
