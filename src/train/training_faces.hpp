#pragma once

#include "anfe/dataset/draw.hpp"
#include "anfe/pipeline/options.hpp"
#include "anfenet_trainer.hpp"
#include "augment.hpp"
#include "face_store.hpp"

namespace anfe {

/// The accepted faces of some datasets, on disk, with their teachers' vectors. A row is a face's number.
class TrainingFaces {
 public:
  /// The teachers are the embedders of `pipeline`.
  TrainingFaces(const Crops& crops, const PipelineOptions& pipeline);

  /// Finds and stores the faces, and gives their rows. Only faces that are to be `taught` go to the teachers.
  Rows add(const std::vector<Sample>& samples, bool taught);

  /// With a seed, each face is varied by chance. Only a batch of taught faces may ask `with_teachers`.
  FaceBatch batch(const Rows& rows, std::optional<std::uint64_t> seed, bool with_teachers) const;

  const std::vector<Sample>& samples() const { return samples_; }
  const std::string& digest_of(std::size_t row) const { return digests_[row]; }
  const std::vector<std::size_t>& teacher_widths() const { return teacher_widths_; }

  /// All that decided the faces and their vectors, but for the files.
  const std::string& settings() const { return settings_; }

 private:
  Crops crops_;
  PipelineOptions pipeline_;
  FaceStore store_;
  std::vector<Sample> samples_;
  std::vector<std::string> digests_;
  std::string settings_;

  std::vector<std::size_t> teacher_widths_;
  cv::Mat teacher_sum_;
  std::size_t taught_count_ = 0;
};

}  // namespace anfe
