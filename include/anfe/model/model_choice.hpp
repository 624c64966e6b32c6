#pragma once

#include "anfe/model/model.hpp"

namespace anfe {

/// Which model a run uses: a file, "fast", one in memory, or by default the ready model.
struct ModelChoice {
  ModelChoice() = default;
  ModelChoice(fs::path file) : path(std::move(file)) {}
  ModelChoice(const std::string& file) : path(file) {}
  ModelChoice(const char* file) : path(file) {}
  ModelChoice(Model built) : model(std::make_shared<const Model>(std::move(built))) {}

  fs::path path;
  std::shared_ptr<const Model> model;
  bool allow_unverified = false;  ///< accept a file without fingerprints, such as the authors'

  /// With the path "none", an evaluation scores only other tools' answers.
  bool is_none() const { return !model && path.native() == "none"; }

  /// As results record it.
  std::string name() const;
};

}  // namespace anfe
