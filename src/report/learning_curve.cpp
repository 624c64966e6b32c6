#include "anfe/report/learning_curve.hpp"

#include "anfe/report/chart.hpp"

namespace anfe {

Table learning_curve_table(const TrainingReport& report) {
  const LearningCurve& curve = report.curve.value();
  Table table{"Learning curve",
              {"epoch", "training_loss", "training_accuracy", "validation_loss", "validation_accuracy"},
              0};
  for (const Epoch& epoch : curve.epochs) {
    table.rows.push_back({std::to_string(epoch.number), decimal(epoch.training_loss, 4),
                          decimal(epoch.training_accuracy, 4), decimal(epoch.validation_loss, 4),
                          decimal(epoch.validation_accuracy, 4)});
  }
  const std::string kept =
      curve.best_epoch ? fmt::format("epoch {}, which has the lowest validation loss", *curve.best_epoch)
                       : "the last epoch";
  table.notes.push_back(fmt::format("Kept {}. Device: {}.", kept, curve.device));
  if (report.started_from_substitute())
    table.notes.emplace_back("It started from substitute weights, not the catalogue's.");
  return table;
}

std::string learning_curve_chart(const LearningCurve& curve) {
  LineChart chart{.x = Axis::fitting("epoch", {0, 1.0 * curve.epochs.size()}, 0, INFINITY),
                  .markers = curve.epochs.size() <= 30};
  std::vector<double> losses = {0};
  const auto add_series = [&](const std::string& name, double Epoch::* loss) {
    Series& series = chart.series.emplace_back(name);
    for (const Epoch& epoch : curve.epochs) {
      if (!std::isfinite(epoch.*loss)) continue;
      losses.push_back(epoch.*loss);
      series.points.emplace_back(epoch.number, epoch.*loss);
    }
  };
  add_series("training", &Epoch::training_loss);
  add_series("validation", &Epoch::validation_loss);
  chart.y = Axis::fitting("cross-entropy", losses, 0, INFINITY);
  return draw(chart);
}

}  // namespace anfe
