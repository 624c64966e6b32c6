#pragma once

#include <memory>

#include "anfe/base/lazy.hpp"
#include "anfe/face/face.hpp"
#include "anfe/weights/store.hpp"

namespace dlib {
class shape_predictor;  // NOLINT(readability-identifier-naming)
}

namespace anfe {

/// dlib's five-point predictor, for faces that have only a box, and for dlib's network, which was
/// trained on its points. Thread-safe.
class LandmarkPredictor {
 public:
  explicit LandmarkPredictor(const WeightsFile& weights);

  /// Otherwise the first `predict` does it.
  void load() const { predictor_.get(); }

  Landmarks predict(const Image& image, const Face& face) const;

 private:
  Lazy<std::shared_ptr<const dlib::shape_predictor>> predictor_;
};

}  // namespace anfe
