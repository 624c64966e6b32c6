// The networks are surest of faces that have 50 to 100 pixels in their input, but they notice much
// smaller ones. So one or two small views propose faces, and each doubtful one gets a view of its own.
#include <algorithm>

#include "anfe/base/lazy.hpp"
#include "anfe/model/network.hpp"
#include "detectors.hpp"

namespace anfe {
namespace {

constexpr int side_step = 32;

/// The overview fits the longer side into 120 pixels of 160, so that faces which fill the frame are whole.
constexpr double overview_side = 120;
constexpr int overview_margin = 20;

/// A face of this many pixels in a view is still proposed.
constexpr double noticed_size = 14;
constexpr float proposal_score = 0.3F;

/// Between these sizes in a view, a face's score and landmarks can be trusted.
constexpr float trusted_from = 44, trusted_to = 140;

/// A face is taken as turned only if that raises its score by this much.
constexpr float turn_margin = 0.02F;

constexpr int close_up_side = 128;
constexpr double close_up_face = 72;

class NeuralDetector : public Detector {
 public:
  NeuralDetector(const DetectorNetwork& kind, const WeightsFile& weights)
      : kind_(kind), network_([weights] {
          return Network(weights.read(), weights.path, {1, 3, any_size, any_size}, {});
        }) {}

  std::vector<Face> detect(const Image& image, int turns, const FaceLimits& limits) const override {
    const double overview_scale = overview_side / std::max(image.size.width, image.size.height);
    const double fine_scale = noticed_size / limits.smallest_face(image.size);
    std::vector<Face> faces;
    search(image, turns, limits, overview_scale, overview_margin, faces);
    if (fine_scale > overview_scale) search(image, turns, limits, fine_scale, 0, faces);
    return drop_repeats(std::move(faces));
  }

 private:
  /// Adds the faces that a view at this scale shows and `faces` lacks.
  void search(const Image& image, int turns, const FaceLimits& limits, double scale, int margin,
              std::vector<Face>& faces) const {
    const Framing frame(image.size, turns, scale, margin, side_step);
    for (Face face : look(image, frame.to_view, frame.size, turns, limits)) {
      if (std::ranges::any_of(faces, [&](const Face& other) { return same_face(face, other); })) continue;
      if (!faces.empty() && face.size() < 0.7 * limits.min_size) continue;

      const double size_in_view = face.size() * scale;
      if (face.score < limits.min_score || size_in_view < trusted_from || size_in_view > trusted_to) {
        const std::optional<Face> closer = look_closely(image, turns, face, limits);
        // A speck that a closer look does not show was no face, however sure the first look was.
        if (!closer && size_in_view < trusted_from) continue;
        if (closer && (closer->score >= limits.min_score || closer->score > face.score)) face = *closer;
      }
      if (face.score >= limits.min_score) faces.push_back(right_way_up(image, face, limits));
    }
  }

  Face right_way_up(const Image& image, const Face& face, const FaceLimits& limits) const {
    const Landmarks points = *apply(quarter_turns(face.turns, image.size), face).landmarks;
    const cv::Point2f eyes_to_mouth = points[3] + points[4] - points[0] - points[1];
    const bool rolled = std::abs(eyes_to_mouth.x) > eyes_to_mouth.y;
    if (!rolled && face.score >= kind_.surely_upright) return face;

    Face best = face;
    double to_beat = rolled ? limits.min_score : face.score + turn_margin;
    for (int more = 1; more < 4; ++more) {
      const std::optional<Face> turned = look_closely(image, (face.turns + more) % 4, face, limits);
      if (!turned || turned->score <= to_beat) continue;
      best = *turned;
      to_beat = best.score;
    }
    return best;
  }

  std::optional<Face> look_closely(const Image& image, int turns, const Face& face,
                                   const FaceLimits& limits) const {
    for (const Face& seen :
         look(image, close_up(image, turns, face), {close_up_side, close_up_side}, turns, limits)) {
      if (same_face(seen, face)) return seen;
    }
    return std::nullopt;
  }

  static Transform close_up(const Image& image, int turns, const Face& face) {
    const double scale = close_up_face / face.size();
    const Transform turned = compose(quarter_turns(turns, image.size), scaling(scale, scale));
    const cv::Point2d centre = apply(turned, centre_of(face.box));
    return compose(turned, scaling(1, 1, cv::Point2d(close_up_side, close_up_side) / 2 - centre));
  }

  /// The faces in one view, in the image's positions, surest first.
  std::vector<Face> look(const Image& image, const Transform& to_view, cv::Size size, int turns,
                         const FaceLimits& limits) const {
    const cv::Mat view = warp(image, to_view, size);
    const Outputs outputs = network_.get().run(kind_.pixels.to_tensor({&view, 1}));
    if (!std::ranges::equal(outputs, kind_.output_sizes(size), {}, &std::vector<float>::size)) {
      throw Error("{}: its outputs do not have the shapes of this detector's", network_.get().source());
    }
    std::vector<Face> faces = kind_.decode(outputs, size, std::min<float>(proposal_score, limits.min_score));
    const Transform to_image = inverse(to_view);
    for (Face& face : faces) {
      face = apply(to_image, face);
      face.turns = turns;
    }
    std::erase_if(faces, [&](const Face& face) {
      return face.box.empty() ||
             !cv::Rect2f(cv::Point2f(), cv::Size2f(image.size)).contains(centre_of(face.box));
    });
    return drop_repeats(std::move(faces));
  }

  DetectorNetwork kind_;
  Lazy<Network> network_;
};

}  // namespace

std::unique_ptr<Detector> make_neural_detector(const DetectorNetwork& network, const WeightsFile& weights) {
  return std::make_unique<NeuralDetector>(network, weights);
}

}  // namespace anfe
