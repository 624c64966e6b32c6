// The model layer, called directly on made-up embeddings.
#include "anfe/base/digest.hpp"
#include "anfe/model/model_file.hpp"
#include "anfe/model/open_model.hpp"
#include "anfe/model/overlap.hpp"
#include "anfe/model/scores.hpp"
#include "anfe/model/train_methods.hpp"
#include "support/commands.hpp"
#include "support/examples.hpp"

namespace anfe {
namespace {

using test::error_of;
using testing::ElementsAre;
using testing::HasSubstr;

/// Two embedders: the first value of "strong" tells the class well, and that of "weak" poorly.
EmbeddedDataset made_up(std::size_t count, std::uint64_t seed) {
  EmbeddedDataset embedded{.embedders = {{"strong", "1"}, {"weak", "2"}}};
  Matrix& strong = embedded.matrices["strong"] = test::random_matrix(count, 4, seed);
  Matrix& weak = embedded.matrices["weak"] = test::random_matrix(count, 4, seed + 1000);
  for (std::size_t row = 0; row < count; ++row) {
    const Label label = both_labels[row % 2];
    strong(row, 0) += label == Label::female ? 0.9F : -0.9F;
    weak(row, 0) += label == Label::female ? 0.3F : -0.3F;
    embedded.dataset.samples.push_back({.path = std::to_string(row), .label = label});
    embedded.outcomes.push_back({.digest = fmt::format("{}-{}", seed, row)});
  }
  return embedded;
}

Model trained(const EmbeddedDataset& embedded, const Recipe& recipe) {
  const PipelineOptions pipeline{.use_cache = false};
  Model model{.settings = {.version = "1", .classifier = "whitened"},
              .embedders = embedded.embedders,
              .training = record_training(embedded, embedded.accepted())};
  MethodTrainer(embedded, pipeline).train(recipe, embedded.accepted(), {}, 0, model.methods);
  return model;
}

const Recipe standard = standard_recipe({"strong", "weak"}, "whitened");

std::vector<std::string> keys_of(const MethodSet& methods) {
  std::vector<std::string> keys;
  for (const Method& method : methods.methods()) keys.push_back(method.key());
  return keys;
}

using Models = test::InFolder;

TEST(Methods, HaveKeysThatReadBack) {
  EXPECT_EQ(parse_method("DLib/Mean/200"), (Method{"dlib", "mean", {200}}));
  EXPECT_EQ(parse_method("lbp+hog/svm").key(), "lbp+hog/svm/all");
  EXPECT_THAT(error_of([] { parse_method("dlib"); }), HasSubstr("EMBEDDER/RULE/SIZE"));
}

TEST_F(Models, PreferTheEnsembleAndThenTheBetterEmbedder) {
  const Model model = trained(made_up(200, 1), standard);
  EXPECT_EQ(best_method(model).key(), "ensemble/whitened/all");
  EXPECT_EQ(best_method(model, "mean").key(), "strong/mean/all");
  EXPECT_THAT(error_of([&] { best_method(model, "svm"); }),
              HasSubstr("its rules are ensemble, mean, whitened"));
  EXPECT_THAT(keys_of(narrowed_to(model, {.embedders = std::vector<std::string>{"weak"}}).methods),
              ElementsAre("weak/mean/all", "weak/whitened/all"));
}

TEST_F(Models, ScoreTheSameAfterSavingAndLoading) {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    const Model model = trained(made_up(60, seed), standard);
    save_model(folder / "first.json", model);
    const Model loaded = load_model(folder / "first.json");
    save_model(folder / "second.json", loaded);
    EXPECT_EQ(read("first.json"), read("second.json"));

    const EmbeddedDataset test = made_up(20, seed + 50);
    const std::vector<Scores> after = score_methods(loaded.methods, test.matrices, test.accepted(), 1);
    for (const Scores& before : score_methods(model.methods, test.matrices, test.accepted(), 1))
      EXPECT_EQ(before.log_odds, find_method(after, before.method)->log_odds);
  }
}

TEST_F(Models, AnswerByACascadesFirstMemberOnlyWhereThatIsSure) {
  Recipe recipe = standard;
  recipe.ensembles.front().shortcut = 0.9;
  const Model model = trained(made_up(200, 2), recipe);
  const EmbeddedDataset test = made_up(100, 3);
  const std::vector<Scores> scores = score_methods(model.methods, test.matrices, test.accepted(), 1);
  const std::vector<float>& first = find_method(scores, parse_method("strong/whitened"))->log_odds;
  std::size_t passed_on = 0;
  for (std::size_t row = 0; row < first.size(); ++row) {
    const bool is_sure = std::abs(first[row]) >= std::log(9.0);
    EXPECT_EQ(scores.back().log_odds[row] == first[row], is_sure);
    passed_on += !is_sure;
  }
  EXPECT_GT(passed_on, 0U);
}

TEST_F(Models, OfTheFirstReleaseKnowAPersonInEverySpelling) {
  const TrainingRecord record{.persons = {short_digest("person Al_Lee")}};
  const std::vector<Sample> samples = {{.person = "al lee"}, {.person = "Al_Lee"}, {.person = "Bo"}, {}};
  EXPECT_THAT(find_trained_persons(record, samples, {}), ElementsAre(true, true, false, false));
}

TEST_F(Models, KnowTheirTrainingImagesAndPersons) {
  EmbeddedDataset training = made_up(10, 4), test = made_up(3, 5);
  training.dataset.samples[0].person = "Ann_Lee";
  test.dataset.samples[1].person = "ann lee";
  test.outcomes[2].digest = training.outcomes[7].digest;
  const Overlap overlap =
      find_overlap(record_training(training, training.accepted()), test.samples(), test.outcomes, {});
  EXPECT_THAT(overlap.left_out,
              ElementsAre(LeftOut::no, LeftOut::trained_on_person, LeftOut::trained_on_image));
  EXPECT_EQ(overlap.counts.persons, 1U);
  EXPECT_FALSE(overlap.counts.persons_known);
}

}  // namespace

}  // namespace anfe
