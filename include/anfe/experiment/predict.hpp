#pragma once

#include <cmath>

#include "anfe/base/fields.hpp"
#include "anfe/model/model_choice.hpp"
#include "anfe/pipeline/outcome.hpp"

namespace anfe {

struct PredictOptions {
  std::string rule;                   ///< empty: the model's best
  std::optional<SetSize> train_size;  ///< unset: the largest
  double min_confidence = 0;          ///< a less probable label becomes `Label::unknown`

  /// A face that the ensemble's first member is this sure of gets that member's answer, and no other network
  /// runs. Unset: the model's own, if it is a cascade.
  std::optional<double> shortcut;

  bool annotate = false;  ///< give each prediction its `annotated` picture
};

struct LabelledFace : Face {
  Label label = Label::unknown;
  double p_female = NAN;  ///< NaN if the model is not calibrated

  /// "female", "male" or "uncertain".
  std::string label_name() const { return label == Label::unknown ? "uncertain" : to_string(label); }
};

struct Prediction {
  std::string path;  ///< empty for an image in memory
  Status status = Status::ok;
  std::string reason;               ///< why there is no face; empty if there is one
  std::vector<LabelledFace> faces;  ///< the largest first
  std::string annotated;            ///< on request, a JPEG of the image with each face's box and label
};

/// The columns of `anfe-predict`'s CSV.
inline const std::vector<std::string> prediction_columns = {"path",  "status", "reason", "x",     "y",
                                                            "width", "height", "score",  "label", "p_female"};

/// A row with those columns for each face, or one for an image without any.
std::vector<Fields> rows_of(const Prediction& prediction);

/// Labels the faces in images. Thread-safe.
class Predictor {
 public:
  /// Unless `pipeline` says otherwise, it labels every face and keeps no cache.
  explicit Predictor(const ModelChoice& choice = {}, PipelineOptions pipeline = {},
                     const PredictOptions& options = {});
  Predictor(Predictor&&) noexcept;
  Predictor& operator=(Predictor&&) noexcept;
  ~Predictor();

  /// A file that cannot be read gets the status `unreadable`.
  Prediction predict(const fs::path& file) const;

  /// From 8-bit grey, BGR or BGRA.
  Prediction predict(const cv::Mat& pixels) const;

  /// The files, and the images below each folder, on all cores.
  std::vector<Prediction> predict_all(const std::vector<fs::path>& paths) const;

  /// The same for a stream: `next` gives a file's path, or nothing at the end. `use` is called in that order,
  /// by one thread at a time. `count` is for the progress bar; 0 if it is not known.
  void predict_each(const std::function<std::optional<std::string>()>& next, std::size_t count,
                    const std::function<void(const Prediction&)>& use) const;

  /// The networks that the ready model goes on without.
  const std::vector<std::string>& unavailable() const;

 private:
  class Labeller;
  std::unique_ptr<const Labeller> labeller_;
};

}  // namespace anfe
