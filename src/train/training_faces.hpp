#pragma once

#include "anfe/pipeline/embedded_dataset.hpp"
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

  /// The faces' samples and outcomes, without vectors.
  const EmbeddedDataset& found() const { return found_; }
  const std::vector<Sample>& samples() const { return found_.samples(); }
  const std::string& digest_of(std::size_t row) const { return found_.outcomes[row].digest; }
  const std::vector<std::size_t>& teacher_widths() const { return teacher_widths_; }

  /// All that decided the faces and their vectors, but for the files.
  const std::string& settings() const { return settings_; }

 private:
  Crops crops_;
  PipelineOptions pipeline_;
  FaceStore store_;
  EmbeddedDataset found_;
  std::string settings_;

  std::vector<std::size_t> teacher_widths_;
  cv::Mat teacher_sum_;
  std::size_t taught_count_ = 0;
};

}  // namespace anfe
