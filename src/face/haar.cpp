// Viola and Jones's detector with the bagging paper's check: a detection is a face only if both eyes are
// found in it. The score is the number of windows that agree.
#include <opencv2/imgproc.hpp>

#include "anfe/base/module.hpp"
#include "anfe/face/align.hpp"
#include "anfe/face/eyes.hpp"
#include "cascade.hpp"
#include "detectors.hpp"
#include "placement.hpp"
#include "tiles.hpp"

namespace anfe {
namespace {

constexpr CascadeSearch face_search{"frontalface_alt2", 1.1, 3, 20};
constexpr Tiling tiling{.side = 2048, .reach = 80, .margin = 0.1};

/// Eyes are searched for in a view of the face's box with this side.
constexpr int view_side = 160;
constexpr CascadeSearch eye_search{"eye", 1.1, 2, 22, 56};
const cv::Rect left_eye_area(16, 28, 68, 68), right_eye_area(76, 28, 68, 68);

std::vector<CascadeHit> find_all(const cv::Mat& picture, const CascadeSearch& search) {
  static const auto run =
      module_function<decltype(anfe_search_cascade)>("libanfe_cascade.so", "anfe_search_cascade");
  cv::Mat grey;
  cv::cvtColor(picture, grey, cv::COLOR_BGR2GRAY);
  std::vector<CascadeHit> hits;
  run(grey, search, hits);
  return hits;
}

std::optional<cv::Point2f> find_eye(const cv::Mat& view, const cv::Rect& area) {
  const std::vector<CascadeHit> hits = find_all(view(area), eye_search);
  if (hits.empty()) return std::nullopt;
  return centre_of(hits.front().box + area.tl());
}

std::optional<Landmarks> locate_by_eyes(const Image& image, const Face& face) {
  const Crop crop{.size = {view_side, view_side}, .border = Border::edge};
  const cv::Mat view = cut_out(image, face, crop);
  const auto left = find_eye(view, left_eye_area);
  const auto right = left ? find_eye(view, right_eye_area) : std::nullopt;
  if (!right) return std::nullopt;
  const Transform to_image = inverse(crop_transform(image, face, crop));
  return landmarks_from_eyes(apply(to_image, *left), apply(to_image, *right));
}

class Haar : public Detector {
 public:
  std::vector<Face> detect(Pyramid& picture, const Search& search) const override {
    const double scale = face_search.min_side / search.smallest_face;
    std::vector<Face> faces;
    for (const Tile& tile : tiles_from_scale(picture.size(), search, scale, tiling)) {
      const cv::Mat view = warp(picture.image(), tile.to_view, tile.size, Border::edge);
      for (const auto& [box, votes] : find_all(view, face_search)) {
        Face face = apply(inverse(tile.to_view), {.box = box,
                                                  .score = static_cast<float>(votes),
                                                  .style = BoxStyle::square,
                                                  .turns = search.turns});
        if (!tile.owns(face) || !is_wanted(face, search, picture.size())) continue;
        face.landmarks = locate_by_eyes(picture.image(), face);
        if (face.landmarks) faces.push_back(face);
      }
    }
    return drop_repeats(std::move(faces));
  }
};

}  // namespace

std::unique_ptr<Detector> make_haar(const WeightsFile& /*unused*/) { return std::make_unique<Haar>(); }

}  // namespace anfe
