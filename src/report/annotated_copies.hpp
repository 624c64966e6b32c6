#pragma once

#include "anfe/experiment/predict.hpp"

namespace anfe {

/// The image with each face's box and label.
std::string annotated_jpeg(const Image& image, const Prediction& prediction);

/// Names copies NAME.faces.jpg, and then NAME.faces-2.jpg and so on, so that no image is ever replaced.
class AnnotatedCopies {
 public:
  explicit AnnotatedCopies(fs::path folder) : folder_(std::move(folder)) {
    make_folder(folder_, Access::owner);
  }

  void write(const fs::path& original, const std::string& jpeg);

 private:
  fs::path folder_;
  std::map<std::string, std::size_t> last_number_;
};

}  // namespace anfe
