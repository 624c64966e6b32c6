// The networks notice faces of a wide range of sizes. So a few views, from coarse to fine, propose faces, and
// close-ups decide.
#include <algorithm>

#include "close_ups.hpp"
#include "placement.hpp"
#include "tiles.hpp"

namespace anfe {
namespace {

/// The first view fits the image's longer side into this many pixels.
constexpr double overview_side = 120;

/// The overview is all that a portrait gets, if it shows the smallest face with this many pixels.
constexpr double glimpsed_size = 13;

/// From one view's scale to the next. The faces that the coarser one misses are whole in the finer one's
/// tiles.
constexpr double scale_step = 3;
constexpr Tiling tiling{.side = 512, .reach = 32, .step = input_step};

/// The overview's scale, and then those that lead to `finest`.
std::vector<double> scales_up_to(double finest, double overview) {
  std::vector<double> scales;
  if (finest > overview) scales.push_back(finest);
  while (!scales.empty() && scales.back() > 1.5 * scale_step * overview)
    scales.push_back(scales.back() / scale_step);
  scales.push_back(overview);
  std::ranges::reverse(scales);
  return scales;
}

class NeuralDetector : public Detector {
 public:
  NeuralDetector(const DetectorNetwork& kind, const WeightsFile& weights) : network_(kind, weights) {}

  std::vector<Face> detect(Pyramid& picture, const Search& search) const override {
    const cv::Size image = picture.size();
    const double overview = overview_side / std::max(image.width, image.height);
    std::vector<Face> faces;
    for (const double scale : scales_up_to(network_.kind().noticed_size / search.smallest_face, overview)) {
      for (const Tile& tile : tiles_at_scale(image, search, scale, tiling))
        add_faces(picture, search, tile, faces);
      if (search.only_centre && !faces.empty()) break;
      if (is_portrait(faces, image) && scale * search.smallest_face >= glimpsed_size) break;
    }
    return drop_repeats(std::move(faces));
  }

 private:
  /// Adds the faces that the tile shows and `faces` lacks.
  void add_faces(Pyramid& picture, const Search& search, const Tile& tile, std::vector<Face>& faces) const {
    const cv::Mat view = picture.view(tile.to_view, tile.size);
    for (const Sighting& proposal :
         network_.look(view, tile.to_view, picture.size(), proposal_score(search))) {
      if (!tile.owns(proposal.face) || is_among(proposal.face, faces) ||
          !is_wanted(proposal.face, search, picture.size()))
        continue;
      // A face that is far too small matters only as the reason why an image has none.
      const bool has_faces = !faces.empty() || !search.known.empty();
      if (proposal.face.size() < 0.7 * search.smallest_face && (has_faces || proposal.face.score < 0.5))
        continue;
      const std::optional<Face> face = examine(network_, picture, search, proposal);
      if (face && is_wanted(*face, search, picture.size())) faces.push_back(*face);
    }
  }

  FaceNetwork network_;
};

}  // namespace

std::unique_ptr<Detector> make_neural_detector(const DetectorNetwork& network, const WeightsFile& weights) {
  return std::make_unique<NeuralDetector>(network, weights);
}

}  // namespace anfe
