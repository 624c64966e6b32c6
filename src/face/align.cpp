#include "anfe/face/align.hpp"

#include <complex>

namespace anfe {
namespace {

Landmarks scaled(Landmarks landmarks, float factor) {
  for (cv::Point2f& point : landmarks) point *= factor;
  return landmarks;
}

/// The part to cut out, in the image as turned to set the face upright.
cv::Rect2f region_of(const Image& image, const Face& face, const Crop& crop) {
  const cv::Rect2f box = restyle(apply(quarter_turns(face.turns, image.size), face.box), face.style,
                                 crop.box.value_or(face.style));
  return box_around(centre_of(box) - cv::Point2f(0, crop.raise * box.height),
                    box.width * crop.box_scale.width, box.height * crop.box_scale.height);
}

Transform fit_region(const cv::Rect2f& region, const Crop& crop) {
  double x = crop.size.width / region.width, y = crop.size.height / region.height;
  if (crop.keep_aspect) x = y = std::min(x, y);
  const cv::Point2f centre = centre_of(region);
  return scaling(x, y, {crop.size.width / 2.0 - x * centre.x, crop.size.height / 2.0 - y * centre.y});
}

}  // namespace

Landmarks arcface_template(float side) {
  return scaled(
      {{{38.2946, 51.6963}, {73.5318, 51.5014}, {56.0252, 71.7366}, {41.5493, 92.3655}, {70.7299, 92.2041}}},
      side / 112);
}

Landmarks dlib_template(float side) {
  return scaled({{{47.9, 47.3}, {102.2, 46.8}, {74.4, 77.5}, {51.2, 101.1}, {96.8, 100.7}}}, side / 150);
}

Landmarks zoom(Landmarks landmarks, float factor, cv::Size size) {
  const cv::Point2f centre(size.width / 2.0F, size.height / 2.0F);
  for (cv::Point2f& point : landmarks) point = centre + factor * (point - centre);
  return landmarks;
}

// With points as complex numbers, a similarity is z -> a z + b, and the fit is a linear regression.
Transform fit_similarity(const Landmarks& from, const Landmarks& to) {
  using Complex = std::complex<double>;
  const auto number = [](cv::Point2f point) { return Complex(point.x, point.y); };
  Complex from_mean, to_mean, covariance;
  for (std::size_t i = 0; i < from.size(); ++i) {
    from_mean += number(from[i]) / 5.0;
    to_mean += number(to[i]) / 5.0;
  }
  double variance = 1e-9;
  for (std::size_t i = 0; i < from.size(); ++i) {
    covariance += std::conj(number(from[i]) - from_mean) * (number(to[i]) - to_mean);
    variance += std::norm(number(from[i]) - from_mean);
  }
  const Complex a = covariance / variance, b = to_mean - a * from_mean;
  return {a.real(), -a.imag(), b.real(), a.imag(), a.real(), b.imag()};
}

Transform crop_transform(const Image& image, const Face& face, const Crop& crop) {
  if (crop.landmarks) return fit_similarity(face.landmarks.value(), *crop.landmarks);
  return compose(quarter_turns(face.turns, image.size), fit_region(region_of(image, face, crop), crop));
}

cv::Mat cut_out(const Image& image, const Face& face, const Crop& crop) {
  cv::Mat picture = warp(image, crop_transform(image, face, crop), crop.size, crop.border);
  if (crop.landmarks || !crop.keep_aspect) return picture;
  const cv::Rect2f region = region_of(image, face, crop);
  const cv::Rect inside =
      cv::Rect(apply(fit_region(region, crop), region)) & cv::Rect(cv::Point(), crop.size);
  cv::Mat padded = cv::Mat::zeros(crop.size, picture.type());
  if (!inside.empty()) picture(inside).copyTo(padded(inside));
  return padded;
}

}  // namespace anfe
