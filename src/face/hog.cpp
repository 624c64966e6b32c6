// dlib's frontal face detector. Its score is an SVM's margin, and 0 is its threshold.
#include "anfe/face/hog_scan.hpp"
#include "detectors.hpp"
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
    const double threshold = search.known.empty() ? 0 : threshold_beside_upright;
    std::vector<Face> faces;
    for (const Tile& tile :
         tiles_from_scale(picture.size(), search, window_size / search.smallest_face, tiling)) {
      for (const Face& seen :
           scan_for_faces(picture.view(tile.to_view, tile.size, Border::edge), threshold)) {
        Face face = apply(inverse(tile.to_view), seen);
        face.turns = search.turns;
        if (tile.owns(face) && is_wanted(face, search, picture.size())) faces.push_back(face);
      }
    }
    return drop_repeats(std::move(faces));
  }
};

}  // namespace

std::unique_ptr<Detector> make_hog(const WeightsFile& /*unused*/) { return std::make_unique<Hog>(); }

}  // namespace anfe
