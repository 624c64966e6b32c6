#pragma once

#include "anfe/base/json_form.hpp"
#include "anfe/classify/parameters.hpp"
#include "anfe/classify/training_report.hpp"

namespace anfe {

template <>
struct JsonForm<Parameters> {
  static Json write(const Parameters& parameters);
  static Parameters read(const Json& json);
};

template <>
struct JsonForm<Epoch> {
  static void fields(auto& field, auto& epoch) {
    field("epoch", epoch.number);
    field("training_loss", epoch.training_loss);
    field("training_accuracy", epoch.training_accuracy);
    field("validation_loss", epoch.validation_loss);
    field("validation_accuracy", epoch.validation_accuracy);
  }
};

template <>
struct JsonForm<LearningCurve> {
  static void fields(auto& field, auto& curve) {
    field("device", curve.device);
    field("best_epoch", curve.best_epoch);
    field("epochs", curve.epochs);
  }
};

template <>
struct JsonForm<SvmChoice> {
  static void fields(auto& field, auto& choice) {
    field("c", choice.c);
    field("gamma", choice.gamma);
    field("support_vectors", choice.support_vectors);
  }
};

template <>
struct JsonForm<StartingWeights> {
  static void fields(auto& field, auto& weights) {
    field("weights_sha256", weights.sha256);
    field("substitute", weights.substitute);
  }
};

template <>
struct JsonForm<TrainingReport> {
  static void fields(auto& field, auto& report) {
    field.include(report.svm, "support_vectors");
    field.include(report.curve, "epochs");
    field.include(report.start, "weights_sha256");
  }
};

}  // namespace anfe
