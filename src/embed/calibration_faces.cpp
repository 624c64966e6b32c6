// The sample's faces are averages, and so are alike, smooth and evenly lit. Real photos drive a network
// further, so each face is given the character, edges, shadows, noise and clutter that it lacks.
#include "calibration_faces.hpp"

#include <opencv2/imgproc.hpp>

#include "anfe/base/locations.hpp"
#include "anfe/image/codec.hpp"

namespace anfe {
namespace {

constexpr int sample_side = 192, faces_in_a_folder = 15;
constexpr int faces_for_checking = 16;

/// As floats. The classes take turns.
std::vector<cv::Mat> read_sample_faces() {
  std::vector<cv::Mat> faces;
  for (int number = 1; number <= faces_in_a_folder; ++number) {
    for (const char* folder : {"train/female", "train/male", "test/female", "test/male"}) {
      const fs::path file = shipped_folder() / "sample" / folder / fmt::format("{:02}.jpg", number);
      read_image(file).pixels.convertTo(faces.emplace_back(), CV_32F);
    }
  }
  return faces;
}

/// Where `anfe-dataset average` has put each of them.
Face place_of_sample_faces() {
  return {.box = {55, 48, 82, 112},
          .landmarks = zoom(arcface_template(sample_side), 0.62, {sample_side, sample_side})};
}

cv::Scalar random_colour(cv::RNG& random, double lowest, double highest) {
  return {random.uniform(lowest, highest), random.uniform(lowest, highest), random.uniform(lowest, highest)};
}

/// Of a sample face's size. With a few `cells` a side it varies slowly; with one for each pixel it is grain.
cv::Mat random_field(cv::RNG& random, int cells, int type, double deviation) {
  cv::Mat field(cells, cells, type);
  random.fill(field, cv::RNG::NORMAL, cv::Scalar::all(0), cv::Scalar::all(deviation));
  cv::resize(field, field, {sample_side, sample_side}, 0, 0, cv::INTER_CUBIC);
  return field;
}

/// Stresses what sets the face apart from the average one, and moves its features by a few pixels.
cv::Mat random_caricature(const cv::Mat& face, const cv::Mat& average, cv::RNG& random) {
  const cv::Mat stressed = average + random.uniform(1.0, 3.5) * (face - average);
  cv::Mat moved;
  cv::remap(stressed, moved, random_field(random, 8, CV_32FC2, 3), {},
            cv::INTER_LINEAR | cv::WARP_RELATIVE_MAP, cv::BORDER_REPLICATE);
  return moved;
}

void sharpen_at_random(cv::Mat& picture, cv::RNG& random) {
  const double radius = random.uniform(1.0, 4.0), strength = random.uniform(0.0, 2.5);
  cv::Mat blurred;
  cv::GaussianBlur(picture, blurred, {}, radius);
  picture += strength * (picture - blurred);
}

void relight_at_random(cv::Mat& picture, cv::RNG& random) {
  const double contrast = random.uniform(0.6, 1.4), brightness = random.uniform(88.0, 158.0);
  picture.convertTo(picture, -1, contrast, brightness - 128 * contrast);
  picture += random_colour(random, -15, 15);
}

void add_random_shading(cv::Mat& picture, cv::RNG& random, int cells, double largest_deviation) {
  const double deviation = random.uniform(0.0, largest_deviation);
  cv::Mat shading;
  cv::cvtColor(random_field(random, cells, CV_32FC1, deviation), shading, cv::COLOR_GRAY2BGR);
  picture += shading;
}

void add_random_objects(cv::Mat& picture, cv::RNG& random) {
  for (int left = random.uniform(0, 4); left > 0; --left) {
    const cv::Point2f centre{random.uniform(0.0F, 1.0F), random.uniform(0.0F, 1.0F)};
    const cv::Size2f size{random.uniform(5.0F, 60.0F), random.uniform(5.0F, 60.0F)};
    const cv::RotatedRect outline(centre * sample_side, size, random.uniform(0.0F, 180.0F));
    cv::ellipse(picture, outline, random_colour(random, 0, 255), cv::FILLED);
  }
}

Image like_a_photo(cv::Mat picture, cv::RNG& random) {
  sharpen_at_random(picture, random);
  relight_at_random(picture, random);
  add_random_shading(picture, random, 4, 20);
  add_random_shading(picture, random, 16, 20);
  add_random_shading(picture, random, sample_side, 6);
  add_random_objects(picture, random);

  const double degrees = random.uniform(-10.0, 10.0), scale = random.uniform(0.85, 1.15);
  const cv::Point2f middle = cv::Point2f(sample_side, sample_side) / 2;
  cv::Mat moved;
  cv::warpAffine(picture, moved, cv::getRotationMatrix2D(middle, degrees, scale), picture.size());
  moved.convertTo(moved, CV_8U);
  return image_of_pixels(moved);
}

}  // namespace

TypicalInputs calibration_faces(const NetworkDescription& description) {
  const std::vector<cv::Mat> faces = read_sample_faces();
  cv::Mat average = cv::Mat::zeros(sample_side, sample_side, CV_32FC3);
  for (const cv::Mat& face : faces) average += face / faces.size();

  cv::RNG random(1);
  const auto make_inputs = [&](std::size_t count) {
    std::vector<Tensor> inputs;
    for (const cv::Mat& face : std::span(faces).first(count)) {
      const Image photo = like_a_photo(random_caricature(face, average, random), random);
      const cv::Mat crop = cut_out(photo, place_of_sample_faces(), description.crop);
      inputs.push_back(description.pixels.to_tensor({&crop, 1}));
    }
    return inputs;
  };
  return {.for_calibration = make_inputs(faces.size()), .for_checking = make_inputs(faces_for_checking)};
}

}  // namespace anfe
