#include "anfe/report/learning_curve.hpp"

#include "anfe/report/chart.hpp"

namespace anfe {

Table learning_curve_table(const Json& report) {
  Table table{"Learning curve",
              {"epoch", "training_loss", "training_accuracy", "validation_loss", "validation_accuracy"},
              0};
  for (const Json& epoch : report.at("epochs")) {
    table.rows.emplace_back();
    for (const std::string& key : table.header)
      table.rows.back().push_back(decimal(epoch.at(key), key == "epoch" ? 0 : 4));
  }
  const std::string kept =
      report.contains("best_epoch")
          ? fmt::format("epoch {}, which has the lowest validation loss", plain(report["best_epoch"]))
          : "the last epoch";
  table.notes.push_back(fmt::format("Kept {}. Device: {}.", kept, plain(report.at("device"))));
  if (report.value("substitute", false))
    table.notes.emplace_back("It started from substitute weights, not the catalogue's.");
  return table;
}

std::string learning_curve_chart(const Json& report) {
  const Json& epochs = report.at("epochs");
  LineChart chart{.x = Axis::fitting("epoch", {0, 1.0 * epochs.size()}, 0, INFINITY),
                  .markers = epochs.size() <= 30};
  std::vector<double> losses = {0};
  for (const std::string part : {"training", "validation"}) {
    Series& series = chart.series.emplace_back(part);
    for (const Json& epoch : epochs) {
      const double loss = epoch.at(part + "_loss");
      if (!std::isfinite(loss)) continue;
      losses.push_back(loss);
      series.points.emplace_back(epoch.at("epoch"), loss);
    }
  }
  chart.y = Axis::fitting("cross-entropy", losses, 0, INFINITY);
  return draw(chart);
}

}  // namespace anfe
