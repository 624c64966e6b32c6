#pragma once

#include <deque>
#include <vector>

#include "anfe/base/console.hpp"

namespace anfe {

/// The file itself, or the images below a folder.
std::vector<std::string> images_at(const std::string& path);

/// The files, and the images below each folder, in the order given. "-", or no argument, stands for the paths
/// on standard input.
class ImagePaths {
 public:
  ImagePaths(const std::vector<std::string>& arguments, char input_separator);

  /// 0 if some come from standard input.
  std::size_t count() const { return count_; }

  std::optional<std::string> next();

 private:
  std::deque<std::string> waiting_;
  InputLines input_;
  std::size_t count_ = 0;
};

}  // namespace anfe
