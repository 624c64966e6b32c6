#include "anfe/face/degrade.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <random>

#include "anfe/image/codec.hpp"

namespace anfe {
namespace {

/// JPEG's blocks and the grains of noise are those of a face of this size, so that they harm all faces alike.
constexpr double standard_face_size = 112;

/// No embedder sees more of a face than this, so a larger one is shrunk first, to save time.
constexpr double largest_face_size = 320;

struct Sweep {
  std::array<double, 4> strengths;
  const char* unit;
};

/// In the order of `Degradation`.
constexpr Sweep sweeps[] = {{{1, 2, 4, 8}, "sigma (% of face size)"},
                            {{50, 20, 10, 5}, "JPEG quality"},
                            {{64, 32, 16, 8}, "pixels across the face"},
                            {{8, 16, 32, 64}, "sigma (levels of 255)"},
                            {{2, 4, 6, 8}, "stops darker"},
                            {{15, 30, 50, 75}, "face covered (%)"},
                            {{10, 20, 40, 80}, "degrees"}};
static_assert(std::size(sweeps) == std::size(degradation_names));

cv::Mat resized(const cv::Mat& pixels, cv::Size size) {
  cv::Mat result;
  cv::resize(pixels, result, size, 0, 0, size.width < pixels.cols ? cv::INTER_AREA : cv::INTER_LINEAR);
  return result;
}

cv::Size scaled(cv::Size size, double factor) {
  return {std::max(1, cvRound(size.width * factor)), std::max(1, cvRound(size.height * factor))};
}

/// Only ever smaller.
cv::Mat shrunk(const cv::Mat& pixels, double factor) {
  return factor < 1 ? resized(pixels, scaled(pixels.size(), factor)) : pixels;
}

cv::Mat blurred(const cv::Mat& pixels, double sigma) {
  // A wide kernel is slow, and what it leaves fits in a smaller picture.
  constexpr double widest_sigma = 4;
  cv::Mat result;
  cv::GaussianBlur(shrunk(pixels, widest_sigma / sigma), result, {}, std::min(sigma, widest_sigma));
  return resized(result, pixels.size());
}

cv::Mat through_jpeg(const cv::Mat& pixels, double factor, int quality) {
  const std::string file = encode_jpeg(resized(pixels, scaled(pixels.size(), factor)), quality);
  return resized(decode_image(file).pixels, pixels.size());
}

cv::Mat compressed(const cv::Mat& pixels, const Face& face, int quality) {
  const double factor = standard_face_size / face.size();
  cv::Mat result = through_jpeg(pixels, std::min(factor, 1.0), quality);
  if (factor <= 1) return result;
  // Enlarging all of a photo for a small face could fill the memory, so only its surroundings are.
  const cv::Rect surroundings = cv::Rect(box_around(centre_of(face.box), 4 * face.size(), 4 * face.size())) &
                                cv::Rect({}, pixels.size());
  if (!surroundings.empty()) through_jpeg(pixels(surroundings), factor, quality).copyTo(result(surroundings));
  return result;
}

cv::Mat noisy(const cv::Mat& pixels, const Face& face, double sigma, std::uint64_t seed) {
  // One tile, several faces wide, is repeated, which is quicker on a large photo.
  constexpr int tile_grains = 3 * standard_face_size;
  const double grain_size = face.size() / standard_face_size;
  cv::Mat tile(tile_grains, tile_grains, CV_16SC3);
  // In a smaller face a pixel is the mean of several grains, and so varies less.
  cv::RNG(std::mt19937_64(seed)()).fill(tile, cv::RNG::NORMAL, 0, sigma * std::min(grain_size, 1.0));
  if (grain_size > 1) cv::resize(tile, tile, {}, grain_size, grain_size, cv::INTER_NEAREST);

  cv::Mat result(pixels.size(), pixels.type());
  for (int top = 0; top < pixels.rows; top += tile.rows) {
    for (int left = 0; left < pixels.cols; left += tile.cols) {
      const cv::Rect part = cv::Rect({left, top}, tile.size()) & cv::Rect({}, pixels.size());
      cv::add(pixels(part), tile(cv::Rect({}, part.size())), result(part), cv::noArray(), CV_8U);
    }
  }
  return result;
}

// The transfer functions of sRGB (IEC 61966-2-1), from 0 to 1.
double light_of(double level) {
  return level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
}
double level_of(double light) {
  return light <= 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

cv::Mat darkened(const cv::Mat& pixels, double stops) {
  cv::Mat_<uchar> table(1, 256);
  for (int level = 0; level < table.cols; ++level)
    table(level) = cv::saturate_cast<uchar>(255 * level_of(light_of(level / 255.0) / std::exp2(stops)));
  cv::Mat result;
  cv::LUT(pixels, table, result);
  return result;
}

/// The unit vector from the brow towards the chin.
cv::Point2f downwards(const Face& face) {
  if (face.landmarks) {
    const auto& [left_eye, right_eye, nose, left_corner, right_corner] = *face.landmarks;
    const cv::Point2f down = left_corner + right_corner - left_eye - right_eye;
    if (cv::norm(down) > 0) return down / cv::norm(down);
  }
  const cv::Point2f by_turns[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
  return by_turns[face.turns % 4];
}

cv::Mat masked(const cv::Mat& pixels, const Face& face, double share) {
  const cv::Point2f down = downwards(face), across(down.y, -down.x);
  const bool on_its_side = std::abs(down.x) > std::abs(down.y);
  const float height = on_its_side ? face.box.width : face.box.height;
  const float width = on_its_side ? face.box.height : face.box.width;
  const cv::Point2f chin = centre_of(face.box) + down * height / 2;
  // It overlaps the box a little, so that no rim of the jaw shows.
  const cv::Point2f top = chin - down * height * share, bottom = chin + down * height * 0.05;
  const cv::Point2f half_width = across * width * 0.55;
  const std::vector<cv::Point> corners = {top - half_width, top + half_width, bottom + half_width,
                                          bottom - half_width};
  cv::Mat result = pixels.clone();
  cv::fillConvexPoly(result, corners, cv::Scalar::all(128));
  return result;
}

cv::Mat rolled(const cv::Mat& pixels, const Face& face, double degrees) {
  const Transform rotation = cv::getRotationMatrix2D(centre_of(face.box), -degrees, 1);
  return warp({pixels, pixels.size()}, rotation, pixels.size());
}

cv::Mat spoilt(const cv::Mat& pixels, const Face& face, Degradation kind, double strength,
               std::uint64_t seed) {
  switch (kind) {
    case Degradation::blur:
      return blurred(pixels, face.size() * strength / 100);
    case Degradation::jpeg:
      return compressed(pixels, face, cvRound(strength));
    case Degradation::resolution:
      return resized(shrunk(pixels, strength / face.size()), pixels.size());
    case Degradation::noise:
      return noisy(pixels, face, strength, seed);
    case Degradation::dark:
      return darkened(pixels, strength);
    case Degradation::mask:
      return masked(pixels, face, strength / 100);
    case Degradation::roll:
      return rolled(pixels, face, strength);
  }
  throw std::logic_error("unknown degradation");
}

}  // namespace

std::array<double, 4> strengths_of(Degradation kind) { return sweeps[static_cast<int>(kind)].strengths; }

std::string strength_unit(Degradation kind) { return sweeps[static_cast<int>(kind)].unit; }

Image degrade(const Image& image, const Face& clean_face, Degradation kind, double strength,
              std::uint64_t seed) {
  const double face_pixels = 1.0 * clean_face.size() * image.pixels.cols / image.size.width;
  const cv::Mat pixels = shrunk(image.pixels, largest_face_size / face_pixels);
  const Transform to_pixels =
      scaling(1.0 * pixels.cols / image.size.width, 1.0 * pixels.rows / image.size.height);
  return {spoilt(pixels, apply(to_pixels, clean_face), kind, strength, seed), image.size};
}

}  // namespace anfe
