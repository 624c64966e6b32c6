#include <cmath>

#include "detectors.hpp"

namespace anfe {
namespace {

/// For images that are crops already.
class WholeImage : public Detector {
 public:
  std::vector<Face> detect(const Image& image, int /*turns*/, const FaceLimits& /*limits*/) const override {
    return {{.box = cv::Rect(cv::Point(), image.size), .score = 1}};
  }
};

std::unique_ptr<Detector> make_none(const WeightsFile& /*unused*/) { return std::make_unique<WholeImage>(); }

}  // namespace

const std::vector<DetectorKind>& detector_kinds() {
  static const std::vector<DetectorKind> kinds = {
      {"retinaface", Locates::landmarks, true, make_retinaface},
      {"centerface", Locates::landmarks, true, make_centerface},
      {"yunet", Locates::landmarks, true, make_yunet},
      {"hog", Locates::box, false, make_hog},
      {"haar", Locates::landmarks, false, make_haar},
      {"none", Locates::nothing, false, make_none},
  };
  return kinds;
}

Framing::Framing(cv::Size image, int turns, double scale, int margin, int step) {
  const cv::Size2d scaled = cv::Size2d(turns % 2 ? cv::Size(image.height, image.width) : image) * scale;
  const auto side = [&](double length) {
    return static_cast<int>(std::ceil((length + 2 * margin - 1e-6) / step)) * step;
  };
  size = {side(scaled.width), side(scaled.height)};
  const cv::Point2d corner(std::floor((size.width - scaled.width) / 2),
                           std::floor((size.height - scaled.height) / 2));
  to_view = compose(quarter_turns(turns, image), scaling(scale, scale, corner));
}

}  // namespace anfe
