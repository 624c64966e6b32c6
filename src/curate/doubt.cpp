#include "anfe/curate/doubt.hpp"

#include <algorithm>

#include "anfe/classify/classifier.hpp"
#include "anfe/classify/logistic.hpp"

namespace anfe {
namespace {

constexpr int fold_count = 10;

}  // namespace

bool can_predict(PerLabel<std::size_t> labelled) {
  return std::min(labelled.female, labelled.male) >= min_faces_for_doubt;
}

std::map<std::size_t, double> predict_out_of_fold(const EmbeddedDataset& embedded, const Rows& rows,
                                                  std::uint64_t seed, int jobs) {
  Rows labelled, unlabelled;
  Examples examples;
  for (const std::size_t row : rows) {
    const Label label = embedded.samples()[row].label;
    (label == Label::unknown ? unlabelled : labelled).push_back(row);
    if (label != Label::unknown) examples.labels.push_back(label);
  }
  if (embedded.embedders.empty() || !can_predict(examples.counts())) return {};
  examples.folds = embedded.draw_folds(labelled, fold_count, seed);

  // A column for each embedder; the labelled faces come first.
  Eigen::MatrixXd scores(rows.size(), embedded.embedders.size());
  for (std::size_t e = 0; e < embedded.embedders.size(); ++e) {
    const std::string& name = embedded.embedders[e].name;
    examples.vectors = select_vectors(embedded.matrices, name, labelled);
    const Fitted fitted = named(classifier_kinds(), "whitened", "classifier").fit(examples, {.jobs = jobs});
    scores.col(e).head(labelled.size()) = fitted.held_out;
    scores.col(e).tail(unlabelled.size()) =
        fitted.classifier->score_all(select_vectors(embedded.matrices, name, unlabelled));
  }
  const Logistic ensemble = fit_logistic(scores.topRows(labelled.size()), examples.labels, true);
  const Eigen::ArrayXd p_female = ((scores * ensemble.weights).array() + ensemble.bias).logistic();

  std::map<std::size_t, double> by_row;
  for (std::size_t i = 0; i < rows.size(); ++i)
    by_row[i < labelled.size() ? labelled[i] : unlabelled[i - labelled.size()]] = p_female[i];
  return by_row;
}

}  // namespace anfe
