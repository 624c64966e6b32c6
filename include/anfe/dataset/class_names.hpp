#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "anfe/dataset/dataset.hpp"

// The option `labels`: what a dataset's own class names or numbers mean.
namespace anfe {

/// From pairs such as "0=female". Throws `UsageError` for other text, and for a name with two meanings.
ClassNames parse_class_names(const std::vector<std::string>& pairs);

/// Turns a cell or a folder's name into a label. The user's names come before the usual words, since "M" may
/// stand for "mujer". Letter case does not matter, and "1.0" is "1".
class LabelReader {
 public:
  explicit LabelReader(const ClassNames& names);

  Label operator()(std::string_view text) const;

  /// Labels a sample that has no label, but the dataset's own name for its class in `label_before`.
  void complete(Sample& sample) const;

 private:
  ClassNames names_;
};

/// How messages show the option. It has no numbers, so that it suggests no order of the classes.
inline constexpr std::string_view labels_hint = "`labels` NAME=female,NAME=male";

/// For the unlabelled samples that have a class name: which names those are, and how to explain them. Empty
/// if there are none.
std::string advice_on_class_names(std::span<const Sample> samples);

}  // namespace anfe
