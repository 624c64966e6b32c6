#include "detectors.hpp"

namespace anfe {
namespace {

/// For images that are crops already.
class WholeImage : public Detector {
 public:
  std::vector<Face> detect(Pyramid& picture, const Search& /*search*/) const override {
    return {{.box = cv::Rect(cv::Point(), picture.size()), .score = 1}};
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

}  // namespace anfe
