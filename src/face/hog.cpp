// dlib's frontal face detector. Its score is an SVM's margin, and 0 is its threshold.
#include <dlib/image_processing/frontal_face_detector.h>

#include "anfe/base/lazy.hpp"
#include "detectors.hpp"
#include "grey_view.hpp"
#include "placement.hpp"
#include "tiles.hpp"

namespace anfe {
namespace {

/// The smallest face that its window finds. It searches all larger sizes by itself.
constexpr double window_size = 72;

constexpr Tiling tiling{.side = 2048, .reach = 160, .margin = 0.05};

/// Beside upright faces, a weak response in a turned view is more often a pattern than another face.
constexpr double threshold_beside_upright = 0.3;

class Hog : public Detector {
 public:
  std::vector<Face> detect(Pyramid& picture, const Search& search) const override {
    // A scan changes the detector, so each thread has a copy.
    static const Lazy<dlib::frontal_face_detector> original(dlib::get_frontal_face_detector);
    thread_local dlib::frontal_face_detector scanner = original.get();

    const double threshold = search.known.empty() ? 0 : threshold_beside_upright;
    std::vector<Face> faces;
    for (const Tile& tile :
         tiles_from_scale(picture.size(), search, window_size / search.smallest_face, tiling)) {
      std::vector<dlib::rect_detection> found;
      scanner(to_dlib_grey(picture.view(tile.to_view, tile.size, Border::edge)), found, threshold);
      for (const auto& [margin, filter, box] : found) {
        const Face face =
            apply(inverse(tile.to_view), {.box = cv::Rect2f(box.left(), box.top(), box.width(), box.height()),
                                          .score = static_cast<float>(margin),
                                          .style = BoxStyle::square,
                                          .turns = search.turns});
        if (tile.owns(face) && is_wanted(face, search, picture.size())) faces.push_back(face);
      }
    }
    return drop_repeats(std::move(faces));
  }
};

}  // namespace

std::unique_ptr<Detector> make_hog(const WeightsFile& /*unused*/) { return std::make_unique<Hog>(); }

}  // namespace anfe
