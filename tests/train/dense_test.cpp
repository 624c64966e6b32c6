#include "anfe/classify/json_forms.hpp"
#include "anfe/train/networks.hpp"
#include "support/commands.hpp"
#include "support/examples.hpp"

namespace anfe::test {
namespace {

Fitted fit_dense(const Examples& examples, const char* parameters) {
  return dense_kind().fit(examples, {.parameters = json_as<Parameters>(Json::parse(parameters))});
}

TEST(Dense, LearnsWhatNoLineCan) {
  const Matrix training = random_matrix(500, 3, 1), test = random_matrix(300, 3, 2);
  const Fitted fitted = fit_dense(crosswise_examples(training), R"({"epochs": 60})");
  EXPECT_GT(accuracy_of(fitted.classifier->score(test), crosswise_examples(test)), 0.9);
}

TEST(Dense, StopsEarlyAndKeepsItsBestEpoch) {
  const Matrix vectors = random_matrix(100, 50, 3);  // nearly all noise, so it soon overfits
  const Examples examples = crosswise_examples(vectors);
  const Fitted fitted = fit_dense(examples, R"({"patience": 4})");
  const std::size_t best = fitted.report.curve->best_epoch.value();
  const std::vector<Epoch>& epochs = fitted.report.curve->epochs;
  ASSERT_EQ(epochs.size(), best + 4);
  for (const Epoch& epoch : epochs) EXPECT_GE(epoch.validation_loss, epochs[best - 1].validation_loss);

  // LibTorch gave the held-out scores at that epoch, and the inference engine runs what was saved.
  const Eigen::VectorXd scores = dense_kind().from_json(fitted.classifier->to_json())->score(vectors);
  for (const std::size_t i : examples.in_fold(0)) EXPECT_NEAR(scores[i], fitted.held_out[i], 1e-4);
  for (const std::size_t i : examples.outside_fold(0)) EXPECT_TRUE(std::isnan(fitted.held_out[i]));
}

TEST(Dense, RefusesLayersThatDoNotFit) {
  const Matrix vectors = random_matrix(50, 3, 4);
  const Json saved = fit_dense(crosswise_examples(vectors), R"({"epochs": 1})").classifier->to_json();
  const auto error_without = [&](std::size_t layer) {
    Json damaged = saved;
    damaged["layers"].erase(layer);
    return error_of([&] { dense_kind().from_json(damaged); });
  };
  EXPECT_THAT(error_without(0), HasSubstr("has 128 columns, and needs 3"));
  EXPECT_THAT(error_without(4), HasSubstr("do not end in one output"));
}

}  // namespace
}  // namespace anfe::test
