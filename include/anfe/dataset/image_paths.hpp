#pragma once

#include <deque>

#include "anfe/base/console.hpp"
#include "anfe/dataset/dataset.hpp"

namespace anfe {

/// The files, and the images below each folder, in the order given. "-", or no argument, stands for the paths
/// on standard input.
class ImagePaths {
 public:
  ImagePaths(const std::vector<std::string>& arguments, char input_separator);

  /// 0 if some come from standard input.
  std::size_t count() const { return count_; }

  std::optional<Sample> next();

 private:
  std::deque<std::string> waiting_;
  InputLines input_;
  std::size_t count_ = 0;
};

}  // namespace anfe
