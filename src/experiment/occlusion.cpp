#include "occlusion.hpp"

#include <opencv2/imgproc.hpp>

#include "anfe/curate/average.hpp"

namespace anfe {
namespace {

constexpr int squares_a_side = 8;
constexpr std::size_t faces_a_class = 40;

/// Each square copies the image, so a large photo is shrunk first.
constexpr int longest_side_to_occlude = 2048;

/// The grid lies over the face's portrait.
Image with_square_covered(const Image& image, const Outcome& outcome, int square) {
  constexpr int pixels_a_square = 16;
  const Transform to_pixels = compose(
      inverse(portrait_transform(image, outcome, squares_a_side * pixels_a_square)),
      scaling(1.0 * image.pixels.cols / image.size.width, 1.0 * image.pixels.rows / image.size.height));
  const cv::Point first_corner(square % squares_a_side, square / squares_a_side);
  std::vector<cv::Point> corners;
  for (const cv::Point step : {cv::Point(0, 0), cv::Point(1, 0), cv::Point(1, 1), cv::Point(0, 1)})
    corners.emplace_back(apply(to_pixels, cv::Point2f((first_corner + step) * pixels_a_square)));
  Image covered{image.pixels.clone(), image.size};
  cv::fillConvexPoly(covered.pixels, corners, cv::Scalar::all(128));
  return covered;
}

/// By square, how far the log-odds move.
std::vector<double> changes_for(const Results& results, std::size_t row, const FaceScorer& scorer) {
  const Sample& sample = results.samples[row];
  const Face& face = results.outcomes[row].detection.faces.front();
  const Image original = read_again(sample, results.outcomes[row]);
  const Image image{shrink_to(original, longest_side_to_occlude), original.size};
  const auto log_odds_of = [&](const Image& shown) {
    return scorer.score({sample, shown, face}, {results.main}).front();
  };
  const double uncovered = log_odds_of(image);
  std::vector<double> changes(squares_a_side * squares_a_side);
  for (int square = 0; square < std::ssize(changes); ++square)
    changes[square] =
        std::abs(log_odds_of(with_square_covered(image, results.outcomes[row], square)) - uncovered);
  return changes;
}

}  // namespace

Occlusion measure_occlusion(const Results& results, const Rows& faces, const FaceScorer& scorer,
                            std::uint64_t seed, int jobs) {
  Occlusion occlusion{.squares_a_side = squares_a_side};
  PerLabel<Rows> classes = shuffle_classes(results.samples, faces, seed);
  for (const Label label : both_labels) {
    Rows& rows = classes[label];
    rows.resize(std::min(rows.size(), faces_a_class));
    std::vector<std::vector<double>> by_face(rows.size());
    parallel_for(rows.size(), jobs,
                 [&](std::size_t i) { by_face[i] = changes_for(results, rows[i], scorer); });
    occlusion.faces[label] = rows.size();
    occlusion.changes[label].resize(squares_a_side * squares_a_side);
    for (const std::vector<double>& changes : by_face) {
      for (std::size_t square = 0; square < changes.size(); ++square)
        occlusion.changes[label][square] += changes[square] / rows.size();
    }
  }
  return occlusion;
}

}  // namespace anfe
