#pragma once

#include "anfe/classify/training_report.hpp"
#include "anfe/report/table.hpp"

namespace anfe {

/// A row for each epoch, with rates as fractions. The report must be a network's.
Table learning_curve_table(const TrainingReport& report);

/// The training and validation losses, as an SVG document.
std::string learning_curve_chart(const LearningCurve& curve);

}  // namespace anfe
