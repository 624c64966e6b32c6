#pragma once

#include "anfe/base/scratch_file.hpp"
#include "anfe/classify/examples.hpp"
#include "anfe/embed/embedding.hpp"

namespace anfe {

/// Embeddings that are pixels, in a scratch file, with each value rounded to a byte.
class PictureFile : public StoredVectors {
 public:
  explicit PictureFile(const fs::path& folder) : file_(folder, "the training pictures") {}

  /// All pictures have one size. One thread at a time, and before any row is read.
  void put(std::size_t number, const Embedding& picture);

  Eigen::Index width() const override { return width_; }
  Eigen::RowVectorXf row(std::size_t number) const override;

 private:
  ScratchFile file_;
  Eigen::Index width_ = 0;
};

}  // namespace anfe
