#include "anfe/base/digest.hpp"
#include "anfe/base/names.hpp"
#include "anfe/classify/arrays.hpp"
#include "anfe/classify/classifier.hpp"
#include "anfe/classify/json_forms.hpp"
#include "anfe/classify/preparation.hpp"
#include "support/commands.hpp"
#include "support/examples.hpp"

namespace anfe::test {
namespace {

const ClassifierKind& svm() { return named(classifier_kinds(), "svm", "classifier"); }

Fitted fit_svm(const Examples& examples, const char* parameters, int jobs = 1) {
  return svm().fit(examples, {.parameters = json_as<Parameters>(Json::parse(parameters)), .jobs = jobs});
}

TEST(Svm, TwoPointsGiveTheTextbookSolution) {
  const Matrix points{{3}, {1}}, probes{{3}, {2}, {1}, {4}};
  for (const Rows& order : {Rows{0, 1}, Rows{1, 0}}) {
    const Examples both = Examples{{{&points}, {0, 1}}, {Label::female, Label::male}, {0, 1}}.subset(order);
    const Eigen::VectorXd linear =
        fit_svm(both, R"({"kernel": "linear", "scale": "none"})").classifier->score(probes);
    EXPECT_TRUE(linear.isApprox(Eigen::Vector4d(1, 0, -1, 2), 1e-4)) << linear;
    const Eigen::VectorXd rbf = fit_svm(both, R"({"gamma": 0.5, "scale": "none"})").classifier->score(probes);
    const double far = (std::exp(-0.5) - std::exp(-4.5)) / (1 - std::exp(-2));
    EXPECT_TRUE(rbf.isApprox(Eigen::Vector4d(1, 0, -1, far), 1e-4)) << rbf;
  }
}

TEST(Svm, RbfLearnsWhatNoLineCan) {
  const Matrix training = random_matrix(300, 2, 1), test = random_matrix(300, 2, 2);
  const auto accuracy = [&](const char* parameters) {
    return accuracy_of(fit_svm(crosswise_examples(training), parameters).classifier->score(test),
                       crosswise_examples(test));
  };
  EXPECT_GT(accuracy("{}"), 0.92);
  EXPECT_LT(accuracy(R"({"kernel": "linear"})"), 0.72);
}

/// The primal objective's distance above the dual's, as a share of it. Only the optimum has none. The vectors
/// must be centred and not scaled, so that the support vectors can be scored as they are stored.
double duality_gap(const Classifier& machine, const Examples& examples, double cost) {
  const Json saved = machine.to_json();
  const Eigen::VectorXd weights = matrix_from_json(saved["weights"]).transpose().cast<double>();
  EXPECT_LE(weights.cwiseAbs().maxCoeff(), static_cast<float>(cost));
  EXPECT_NEAR(weights.sum(), 0, 1e-4 * cost);
  const Matrix support = matrix_from_json(saved["support"]);
  const double squared_norm = weights.dot(machine.score_all({{&support}, all_rows(support.rows())})) -
                              weights.sum() * saved["bias"].get<double>();
  const Eigen::VectorXd scores = machine.score_all(examples.vectors);
  double hinge = 0;
  for (Eigen::Index i = 0; i < scores.size(); ++i)
    hinge += std::max(0.0, examples.labels[i] == Label::female ? 1 - scores[i] : 1 + scores[i]);
  const double primal = squared_norm / 2 + cost * hinge, dual = weights.lpNorm<1>() - squared_norm / 2;
  return (primal - dual) / primal;
}

/// Of a machine on centred vectors. Every `noise_every`th example is female wherever it lies.
double gap_after_training(Eigen::Index count, std::size_t noise_every, double cost, std::uint64_t seed) {
  Matrix vectors = random_matrix(count, 3, seed);
  vectors.bottomRows(10) = vectors.topRows(10);  // equal vectors give a step no curvature
  vectors.rowwise() -= vectors.colwise().mean().eval();
  Examples examples = crosswise_examples(vectors);
  for (std::size_t i = 0; i < examples.labels.size(); i += noise_every) examples.labels[i] = Label::female;
  std::ranges::fill(examples.folds, 0);  // no machines for calibration
  const Parameters parameters{{"c", cost}, {"gamma", 3.0}, {"scale", "none"}};
  return duality_gap(*svm().fit(examples, {.parameters = parameters, .jobs = 2}).classifier, examples, cost);
}

TEST(Svm, ReachesTheOptimum) {
  std::uint64_t seed = 0;
  for (const Eigen::Index count : {30, 600, 1500}) {
    for (const double cost : {0.01, 1.0, 100.0})
      EXPECT_NEAR(gap_after_training(count, 7, cost, ++seed), 0, 2e-3) << count << " " << cost;
  }
}

TEST(Svm, ReachesTheOptimumWithMoreSupportVectorsThanTheCacheHasRows) {
  EXPECT_NEAR(gap_after_training(20'000, 2, 0.1, 1), 0, 2e-3);
}

TEST(Svm, RefusesWhatCannotFitInMemoryOrInFloats) {
  const Matrix vectors = random_matrix(20'000, 2, 1);
  setenv("SLURM_MEM_PER_NODE", "300", 1);
  const std::string error = error_of([&] { fit_svm(crosswise_examples(vectors), "{}"); });
  unsetenv("SLURM_MEM_PER_NODE");
  EXPECT_THAT(error, testing::AllOf(HasSubstr("needs about 512"), HasSubstr("train on fewer faces")));

  const Matrix huge = 1e20F * random_matrix(40, 2, 1);
  EXPECT_THAT(error_of([&] { fit_svm(crosswise_examples(huge), R"({"scale": "none"})"); }),
              HasSubstr("too large"));
}

TEST(Svm, GridSearchPassesOverUselessGammas) {
  const Matrix vectors = random_matrix(200, 2, 3);
  const Examples examples = crosswise_examples(vectors);
  const Fitted fitted = fit_svm(examples, R"({"c": [0.001, 10], "gamma": [1e-6, 5, 1e6]})");
  EXPECT_EQ(fitted.report.svm->gamma, 5);
  EXPECT_EQ(fitted.report.svm->c, 10);
}

TEST(Svm, HeldOutScoresAreThoseOfAMachineWithoutTheFold) {
  const Matrix vectors = random_matrix(500, 4, 4);  // more than one tile of the kernel matrix
  const Examples examples = crosswise_examples(vectors);
  const char* parameters = R"({"gamma": 1, "scale": "none"})";
  const Rows held = examples.in_fold(2);
  const Eigen::VectorXd expected = fit_svm(examples.subset(examples.outside_fold(2)), parameters)
                                       .classifier->score_all(examples.subset(held).vectors);
  EXPECT_LT((fit_svm(examples, parameters).held_out(held) - expected).cwiseAbs().maxCoeff(), 0.02);
}

TEST(Svm, IsTheSameWithAnyJobsAndAfterSaving) {
  const Matrix vectors = random_matrix(1100, 30, 5);
  const Examples examples = crosswise_examples(vectors);
  const Fitted fitted = fit_svm(examples, R"({"pca": 5})");
  const Json saved = fitted.classifier->to_json();
  EXPECT_EQ(fit_svm(examples, R"({"pca": 5})", 3).classifier->to_json(), saved);
  EXPECT_EQ(svm().from_json(saved)->score(vectors), fitted.classifier->score(vectors));
}

TEST(Svm, RefusesADamagedModel) {
  const Matrix vectors = random_matrix(40, 3, 6);
  const Json saved = fit_svm(crosswise_examples(vectors), "{}").classifier->to_json();
  const auto error_with = [&](const char* place, const Json& value) {
    Json damaged = saved;
    damaged[Json::json_pointer(place)] = value;
    return error_of([&] { svm().from_json(damaged); });
  };
  EXPECT_THAT(error_with("/support/rows", 1'000'000'000), HasSubstr("do not fill"));
  EXPECT_THAT(error_with("/support/values", "not base64!"), HasSubstr("base64"));
  EXPECT_THAT(error_with("/preparation/width", 4), HasSubstr("needs 4"));
  EXPECT_THAT(error_with("/preparation/pool", 0), HasSubstr("'pool' takes"));
  EXPECT_THAT(error_with("/gamma", -1), HasSubstr("'gamma' takes"));
}

TEST(Arrays, SurviveEveryLengthOfPadding) {
  EXPECT_EQ(from_base64("QU5GRQ=="), "ANFE");
  for (const int columns : {1, 2, 3}) {
    const Matrix matrix = random_matrix(5, columns, columns);
    EXPECT_EQ(matrix_from_json(matrix_to_json(matrix)), matrix);
  }
}

TEST(Preparation, ScalesByTheTrainingRowsAndClipsTheRest) {
  const Matrix vectors{{0, 7}, {4, 7}, {100, 9}};
  Matrix prepared;
  const Preparation range({{&vectors}, {0, 1}}, {Scaling::range}, 1, prepared);
  EXPECT_EQ(range.apply(vectors), (Matrix{{-0.5, 0}, {0.5, 0}, {0.5, 0}}));
  const Preparation standard({{&vectors}, {0, 1}}, {Scaling::standard}, 1, prepared);
  EXPECT_EQ(standard.apply(vectors), (Matrix{{-1, 0}, {1, 0}, {49, 2}}));
}

TEST(Preparation, PoolsOnlyTheLastPart) {
  const Matrix first{{1}, {-1}}, last{{1, 3, 10, 20}, {-1, -3, -10, -20}};
  Matrix prepared;
  const Preparation preparation({{&first, &last}, {0, 1}}, {.scale = Scaling::none, .pool = 2}, 1, prepared);
  EXPECT_EQ(prepared, (Matrix{{1, 2, 15}, {-1, -2, -15}}));
  EXPECT_THAT(error_of([&] { Preparation({{&last}, {0, 1}}, {.pool = 3}, 1, prepared); }),
              HasSubstr("does not divide"));
}

TEST(Preparation, TwoComponentsKeepAllOfAPlane) {
  for (const auto& [count, width] : {std::pair(50, 10), std::pair(10, 50)}) {
    const Matrix vectors = random_matrix(count, 2, 7) * random_matrix(2, width, 8);
    Matrix prepared;
    const Preparation preparation({{&vectors}, all_rows(count)}, {.scale = Scaling::none, .pca = 2}, 1,
                                  prepared);
    const Matrix covariance = prepared.transpose() * prepared / count;
    EXPECT_NEAR(covariance.trace(), width, 1e-3);  // each standardised value has a variance of 1
    EXPECT_NEAR(covariance(0, 1), 0, 1e-3);
    EXPECT_GT(covariance(0, 0), covariance(1, 1));
  }
}

}  // namespace
}  // namespace anfe::test
