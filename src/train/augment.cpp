#include "augment.hpp"

#include <cmath>
#include <opencv2/imgproc.hpp>

#include "anfe/base/random.hpp"

namespace anfe {
namespace {

using Random = std::mt19937_64;

bool happens(Random& random, double probability) { return uniform(random, 0, 1) < probability; }
double up_to(Random& random, double limit) { return uniform(random, -limit, limit); }

/// A zoom, stretch, roll and shift about the middle of a picture of this size, and perhaps a mirroring.
Transform jitter(cv::Size2d size, Random& random) {
  const double zoom = std::exp(up_to(random, 0.1)), stretch = std::exp(up_to(random, 0.035));
  const double mirror = happens(random, 0.5) ? -1 : 1;
  const double roll = up_to(random, 0.1);
  const double new_middle_x = (0.5 + up_to(random, 0.03)) * size.width;
  const double new_middle_y = (0.5 + up_to(random, 0.03)) * size.height;

  const Transform to_origin = scaling(1, 1, {-size.width / 2, -size.height / 2});
  const Transform rolled(std::cos(roll), -std::sin(roll), 0, std::sin(roll), std::cos(roll), 0);
  const Transform placed = scaling(mirror * zoom * stretch, zoom / stretch, {new_middle_x, new_middle_y});
  return compose(compose(to_origin, rolled), placed);
}

/// With another saturation, contrast, brightness and white balance; now and then grey.
cv::Mat relit(const cv::Mat& pixels, Random& random) {
  const float saturation = happens(random, 0.08) ? 0 : 1 + up_to(random, 0.3);
  const float contrast = 1 + up_to(random, 0.2);
  const float brightness = std::exp(up_to(random, 0.25) - 0.05);
  const cv::Scalar means = cv::mean(pixels);
  const float mean = (means[0] + means[1] + means[2]) / 3;

  cv::Matx34f colours;
  for (int channel = 0; channel < 3; ++channel) {
    const float gain = brightness * (1 + up_to(random, 0.06));
    for (int from = 0; from < 3; ++from)
      colours(channel, from) = gain * contrast * ((1 - saturation) / 3 + (from == channel ? saturation : 0));
    colours(channel, 3) = gain * (1 - contrast) * mean;
  }
  cv::Mat changed;
  cv::transform(pixels, changed, colours);
  return changed;
}

void lower_resolution(cv::Mat& picture, Random& random) {
  const double factor = happens(random, 0.5) ? 2 : 3;
  cv::Mat small;
  cv::resize(picture, small, {}, 1 / factor, 1 / factor, cv::INTER_AREA);
  cv::resize(small, picture, picture.size(), 0, 0, cv::INTER_LINEAR);
}

void add_noise(cv::Mat& picture, Random& random) {
  const double limit = uniform(random, 1, 14);
  cv::Mat noise(picture.size(), CV_8SC3);
  cv::RNG(random()).fill(noise, cv::RNG::UNIFORM, cv::Scalar::all(-limit), cv::Scalar::all(limit + 1));
  cv::add(picture, noise, picture, cv::noArray(), CV_8U);
}

/// The part of the picture under a box that is given in shares of its sides.
cv::Rect part_of(const cv::Mat& picture, const cv::Rect2f& shares) {
  return cv::Rect(apply(scaling(picture.cols, picture.rows), shares)) & cv::Rect({}, picture.size());
}

void cover_a_part(cv::Mat& picture, Random& random) {
  const float x = uniform(random, 0, 1), y = uniform(random, 0, 1);
  const float width = uniform(random, 0.16, 0.56), height = uniform(random, 0.16, 0.56);
  cv::Scalar colour;
  for (int channel = 0; channel < 3; ++channel) colour[channel] = uniform(random, 0, 255);
  picture(part_of(picture, box_around({x, y}, width, height))) = colour;
}

/// As if the photo had been cropped tightly.
void blacken_borders(cv::Mat& picture, Random& random) {
  const float width = uniform(random, 0.7, 1.1), height = uniform(random, 0.8, 1.1);
  const cv::Rect inside = part_of(picture, box_around({0.5, 0.5}, width, height));
  cv::Mat framed = cv::Mat::zeros(picture.size(), picture.type());
  picture(inside).copyTo(framed(inside));
  picture = framed;
}

}  // namespace

cv::Mat varied_crop(const Image& image, const Face& face, const Crops& crops, Random& random) {
  const Crop& crop = happens(random, 0.15) ? crops.by_box : crops.for_face(face);
  const Transform to_view = compose(crop_transform(image, face, crop), jitter(crop.size, random));
  const Border border = happens(random, 0.4) ? Border::edge : Border::black;
  cv::Mat picture = warp({relit(image.pixels, random), image.size}, to_view, crop.size, border);
  if (happens(random, 0.2)) lower_resolution(picture, random);
  if (happens(random, 0.3)) add_noise(picture, random);
  if (happens(random, 0.25)) cover_a_part(picture, random);
  if (happens(random, 0.15)) blacken_borders(picture, random);
  return picture;
}

}  // namespace anfe
