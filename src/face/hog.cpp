// dlib's frontal face detector. Its score is an SVM's margin, and 0 is its threshold.
#include <dlib/image_processing/frontal_face_detector.h>

#include "anfe/base/lazy.hpp"
#include "detectors.hpp"
#include "grey_view.hpp"

namespace anfe {
namespace {

/// The smallest face that its window finds. It searches all larger sizes by itself.
constexpr double window_size = 72;

class Hog : public Detector {
 public:
  std::vector<Face> detect(const Image& image, int turns, const FaceLimits& limits) const override {
    // A scan changes the detector, so each thread has a copy.
    static const Lazy<dlib::frontal_face_detector> original(dlib::get_frontal_face_detector);
    thread_local dlib::frontal_face_detector scanner = original.get();

    const double scale = window_size / limits.smallest_face(image.size);
    const auto margin = static_cast<int>(0.05 * scale * std::min(image.size.width, image.size.height));
    const Framing frame(image.size, turns, scale, margin, 1);
    std::vector<dlib::rect_detection> found;
    scanner(to_dlib_grey(warp(image, frame.to_view, frame.size, Border::edge)), found);

    std::vector<Face> faces;
    faces.reserve(found.size());
    for (const auto& [margin_over_threshold, filter, box] : found) {
      faces.push_back(
          apply(inverse(frame.to_view), {.box = cv::Rect2f(box.left(), box.top(), box.width(), box.height()),
                                         .score = static_cast<float>(margin_over_threshold),
                                         .style = BoxStyle::square,
                                         .turns = turns}));
    }
    return drop_repeats(std::move(faces));
  }
};

}  // namespace

std::unique_ptr<Detector> make_hog(const WeightsFile& /*unused*/) { return std::make_unique<Hog>(); }

}  // namespace anfe
