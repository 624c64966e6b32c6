#pragma once

#include <algorithm>
#include <string>

#include "anfe/dataset/draw.hpp"

namespace anfe {

/// Stands for the embedder in an ensemble's method.
inline const std::string ensemble_name = "ensemble";

/// The rule of the paper's nearest average, and of another tool's answers.
inline const std::string papers_rule = "mean", baseline_rule = "baseline";

/// One way to label a face, and so one row of a table.
struct Method {
  std::string embedder;       ///< or several joined by `+`, or "ensemble"
  std::string rule;           ///< the name of the head or ensemble; usually its classifier's
  SetSize size;               ///< of the training set
  std::string train_dataset;  ///< only in a cross-dataset comparison

  bool operator==(const Method&) const = default;

  /// "dlib/mean/200", or with a training dataset "dlib/mean/all/lfw".
  std::string key() const;
};

/// From a key. Without the size, it is "all".
Method parse_method(std::string_view key);

/// The first item whose `method` is this one, or null.
template <typename Item>
const Item* find_method(const std::vector<Item>& items, const Method& method) {
  const auto found = std::ranges::find(items, method, &Item::method);
  return found == items.end() ? nullptr : &*found;
}

}  // namespace anfe
