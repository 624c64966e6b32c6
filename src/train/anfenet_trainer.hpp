#pragma once

#include "anfe/embed/anfenet.hpp"
#include "anfe/inference/pixel_format.hpp"
#include "trainer.hpp"

// All that passes between anfenet's training and the module that holds LibTorch.
namespace anfe {

struct AnfenetSetup {
  Anfenet network;
  std::size_t frozen_blocks = 0;  ///< so many keep their weights, and the stem with them; never all
  PixelFormat pixels;

  /// For each teacher, a layer of 1 x 1 from the embedding to that teacher's vector. It is trained and
  /// dropped.
  std::vector<Convolution> teacher_layers;
  Precision precision = Precision::fp32;  ///< on a CPU; a GPU always computes in BF16
  int jobs = 1;
};

/// Each matrix has a row for each face.
struct FaceBatch {
  cv::Size size;
  cv::Mat pictures;           ///< 8-bit BGR
  std::vector<float> female;  ///< 1 for female, 0 for male
  cv::Mat teacher_vectors;    ///< floats, one teacher's after the other's
};

/// anfenet with AdamW's state, on a GPU if LibTorch has one.
class AnfenetTrainer : public Resumable {
 public:
  /// One step down the cross-entropy plus the cosine distance to each teacher. The rate is relative to the
  /// size of each tensor's first weights. Gives the log-odds from before the step.
  virtual std::vector<float> step(const FaceBatch& batch, double learning_rate) = 0;

  /// The log-odds for female.
  virtual std::vector<float> score(const FaceBatch& batch) const = 0;

  virtual Anfenet network() const = 0;
  virtual std::string device() const = 0;
};

extern "C" void anfe_make_anfenet_trainer(const AnfenetSetup& setup,
                                          std::unique_ptr<AnfenetTrainer>& trainer);

}  // namespace anfe
