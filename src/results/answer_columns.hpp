#pragma once

#include "anfe/base/file.hpp"
#include "anfe/dataset/manifest.hpp"

namespace anfe {

/// Where another tool's table has its answers. At least one of the two columns is set.
struct AnswerColumns {
  std::optional<std::size_t> label;
  std::optional<std::size_t> probability;
  bool of_male = false;  ///< the probability is that of male
  bool may_be_truth =
      false;  ///< the label's column has a name such as `label`, and another column may hold the answers
};

/// By the columns' names and cells. Throws if there are none, or if several could be meant.
AnswerColumns find_answer_columns(const fs::path& file);

}  // namespace anfe
