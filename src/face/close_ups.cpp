// The networks are surest of a level face that has 50 to 100 pixels in their input. A close-up shows it so.
#include "close_ups.hpp"

#include <cmath>
#include <numbers>
#include <opencv2/core.hpp>

#include "placement.hpp"

namespace anfe {
namespace {

/// Between these sizes in a view, a face's score and landmarks can be trusted.
constexpr float trusted_from = 44, trusted_to = 140;

/// What scores less on a close-up is given up. Faces score more, whichever way up they are.
constexpr float hopeless = 0.3F;

/// What scores this much and covers the centre gets every kind of close-up.
constexpr float promising = 0.45F;

/// Landmarks lag behind a face's roll. From this many degrees, they are taken from a levelled view. The
/// second holds once a face is known to be tilted.
constexpr double tolerated_roll = 7, tolerated_roll_if_tilted = 3;

/// The score tells angles apart that differ by this many degrees.
constexpr double refining_step = 27;

/// Scores of one face differ by this much by chance.
constexpr float score_noise = 0.01F;

/// A face is taken as turned only if that raises its score by this much.
constexpr float turn_margin = 0.02F;

/// Within this much of `surely_upright`, a face is either upright or upside down.
constexpr float nearly_sure = 0.04F;

struct CloseUp {
  int side;
  double face_size;
  bool mirrored = false;
  bool stretched = false;  ///< in brightness and contrast
};

constexpr CloseUp usual{96, 70}, larger{128, 90};

/// In the order of how many dark, blurred and averted faces each recovers.
constexpr CloseUp last_resorts[] = {{128, 80, true, true}, {160, 110}, {128, 90, true}};

/// Gives the middle of the view the brightness and contrast of a well-lit face.
void stretch(cv::Mat& view) {
  constexpr double usual_mean = 120, usual_deviation = 50, most_gain = 4;
  const cv::Mat middle = view(cv::Rect(view.cols / 4, view.rows / 4, view.cols / 2, view.rows / 2));
  cv::Scalar mean, deviation;
  cv::meanStdDev(middle.reshape(1), mean, deviation);
  const double gain = std::min(most_gain, usual_deviation / (deviation[0] + 1));
  view.convertTo(view, CV_8U, gain, usual_mean - gain * mean[0]);
}

class Examination {
 public:
  Examination(const FaceNetwork& network, Pyramid& picture, const Search& search)
      : network_(network), picture_(picture), search_(search) {}

  std::optional<Face> decide(Sighting best) {
    if (!accepted(best) || best.seen_size < trusted_from || best.seen_size > trusted_to) {
      const std::optional<Sighting> closer = look_closely(best.face, best.angle, usual);
      // A speck that a closer look does not show was no face, however sure the first look was.
      if (!closer && best.seen_size < trusted_from) return std::nullopt;
      if (closer && (accepted(*closer) || best.seen_size < trusted_from / 2 || score(*closer) > score(best)))
        best = *closer;
    }
    if (score(best) < hopeless && !accepted(best)) return std::nullopt;
    best = levelled(best);
    if (is_sure(best)) return refined(best).face;

    const std::optional<Sighting> turned = better_turn(best);
    if (turned && (accepted(best) || is_sure(*turned))) return refined(*turned).face;
    if (best.face.turns == 0) best = recovered(best);
    if (accepted(best)) return best.face;
    return turned ? std::optional(turned->face) : std::nullopt;
  }

 private:
  static float score(const Sighting& sighting) { return sighting.face.score; }
  static bool is_tilted(const Sighting& sighting) { return std::abs(sighting.angle) > refining_step; }
  static float merit(const Sighting& sighting) {
    return score(sighting) - (sighting.face.turns ? turn_margin : 0);
  }

  /// Each further angle is another chance for a pattern to pass. So a face at an unusual one must score
  /// nearly `surely_upright`. In the centre, only lying on its side or upside down is unusual.
  bool accepted(const Sighting& sighting) const {
    const bool is_usual =
        sighting.angle == 0 || (sighting.face.turns == 0 && covers_centre(sighting.face, picture_.size()));
    const double room = std::max(0.0, network_.kind().surely_upright - search_.min_score);
    return score(sighting) >= search_.min_score + (is_usual ? 0 : 0.75 * room);
  }

  bool is_sure(const Sighting& sighting) const {
    return accepted(sighting) && score(sighting) >= network_.kind().surely_upright &&
           std::abs(sighting.roll) < 45;
  }

  Sighting levelled(Sighting best) {
    for (int step = 0; step < 3; ++step) {
      if (std::abs(best.roll) <= (step > 0 || is_tilted(best) ? tolerated_roll_if_tilted : tolerated_roll))
        break;
      const std::optional<Sighting> level =
          look_closely(best.face, best.angle + network_.kind().roll_gain * best.roll, usual);
      if (!level || (accepted(best) && !accepted(*level))) break;
      const bool is_leveller = std::abs(level->roll) < std::abs(best.roll);
      if (score(*level) < score(best) - (is_leveller ? score_noise : 0)) break;
      best = *level;
    }
    return best;
  }

  /// Landmarks can also look level on a face that is far from it, but its score is lower then.
  Sighting refined(const Sighting& first) {
    if (!is_tilted(first)) return first;
    for (const double more : {refining_step, -refining_step}) {
      const std::optional<Sighting> seen = look_closely(first.face, first.angle + more, usual);
      if (seen && score(*seen) > score(first) && accepted(*seen)) return levelled(*seen);
    }
    return first;
  }

  /// The face at another angle, if it is accepted there and scores clearly more.
  std::optional<Sighting> better_turn(const Sighting& first) {
    const bool only_over = accepted(first) && std::abs(first.roll) < 45 &&
                           score(first) >= network_.kind().surely_upright - nearly_sure;
    Sighting best = first;
    for (const int more : {180, 90, -90, 45, -45, 135, -135}) {
      const std::optional<Sighting> seen = look_closely(first.face, 90 * first.face.turns + more, usual);
      if (seen && score(*seen) > score(best)) best = *seen;
      if (only_over || is_sure(best)) break;
    }
    if (best.angle == first.angle) return std::nullopt;
    best = levelled(best);
    return accepted(best) && (!accepted(first) || merit(best) > merit(first)) ? std::optional(best)
                                                                              : std::nullopt;
  }

  Sighting recovered(Sighting best) {
    const auto try_once = [&](const CloseUp& close_up) {
      if (accepted(best)) return;
      const std::optional<Sighting> seen = look_closely(best.face, best.angle, close_up);
      if (seen && score(*seen) > score(best)) best = *seen;
    };
    if (!covers_centre(best.face, picture_.size())) return best;
    try_once(larger);
    for (const CloseUp& close_up : last_resorts) {
      if (score(best) >= promising) try_once(close_up);
    }
    return best;
  }

  std::optional<Sighting> look_closely(const Face& face, double angle, const CloseUp& close_up) {
    const double scale = close_up.face_size / face.size(), radians = angle * std::numbers::pi / 180;
    const double cosine = scale * std::cos(radians), sine = scale * std::sin(radians);
    const double middle = close_up.side / 2.0;
    const Transform to_view =
        compose(compose(scaling(1, 1, -centre_of(face.box)), Transform(cosine, -sine, 0, sine, cosine, 0)),
                scaling(close_up.mirrored ? -1 : 1, 1, {middle, middle}));
    cv::Mat view = picture_.view(to_view, {close_up.side, close_up.side});
    if (close_up.stretched) stretch(view);
    for (const Sighting& seen : network_.look(view, to_view, picture_.size(), proposal_score(search_))) {
      if (same_face(seen.face, face)) return seen;
    }
    return std::nullopt;
  }

  const FaceNetwork& network_;
  Pyramid& picture_;
  const Search& search_;
};

}  // namespace

std::optional<Face> examine(const FaceNetwork& network, Pyramid& picture, const Search& search,
                            const Sighting& proposal) {
  return Examination(network, picture, search).decide(proposal);
}

}  // namespace anfe
