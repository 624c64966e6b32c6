#include "anfe/dataset/image_paths.hpp"

#include <unistd.h>

#include <algorithm>

#include "anfe/base/error.hpp"
#include "anfe/base/file.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/base/text.hpp"
#include "anfe/base/walk.hpp"

namespace anfe {

std::vector<std::string> images_at(const std::string& path) {
  std::error_code ignored;
  if (!fs::is_directory(path, ignored)) return {path == "-" ? "./-" : path};
  std::vector<std::string> images = find_images(path);
  if (images.empty()) note("{}: found no images", path);
  return images;
}

ImagePaths::ImagePaths(const std::vector<std::string>& arguments, char input_separator)
    : input_(input_separator) {
  for (const std::string& argument : arguments) {
    std::ranges::move(argument == "-" ? std::vector{argument} : images_at(argument),
                      std::back_inserter(waiting_));
  }
  if (arguments.empty()) {
    if (isatty(STDIN_FILENO)) throw UsageError("give images or folders, or a list of them on standard input");
    waiting_ = {"-"};
  }
  if (waiting_.empty()) throw Error("found no images in {}", join(arguments));
  if (std::ranges::count(waiting_, "-") == 0) count_ = waiting_.size();
}

std::optional<std::string> ImagePaths::next() {
  while (!waiting_.empty() && waiting_.front() == "-") {
    const std::optional<std::string> line = input_.next();
    if (!line) {
      waiting_.pop_front();
      continue;
    }
    const std::vector<std::string> images = images_at(*line);
    waiting_.insert(waiting_.begin(), images.begin(), images.end());
  }
  if (waiting_.empty()) return std::nullopt;
  std::string path = std::move(waiting_.front());
  waiting_.pop_front();
  return path;
}

}  // namespace anfe
