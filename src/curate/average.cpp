#include "anfe/curate/average.hpp"

#include <opencv2/core.hpp>

#include "anfe/base/digest.hpp"
#include "anfe/base/interrupt.hpp"
#include "anfe/base/random.hpp"
#include "anfe/face/align.hpp"
#include "anfe/image/codec.hpp"

namespace anfe {
namespace {

/// The faces of each composite. All are used once before any is used again.
std::vector<Rows> choose_faces(Rows faces, const AverageOptions& options) {
  const std::size_t per_round = faces.size() / options.faces_each;
  std::vector<Rows> groups;
  for (std::size_t i = 0; i < (options.count ? options.count : per_round); ++i) {
    if (i > 0 && i % per_round == 0) shuffle(faces, options.seed + i);
    const auto first = faces.begin() + (i % per_round) * options.faces_each;
    groups.emplace_back(first, first + options.faces_each);
  }
  return groups;
}

Crop portrait_crop(const Image& image, const Face& face, int side) {
  Crop crop{.size = {side, side},
            .box = BoxStyle::square,
            .box_scale = {1.9, 1.9},
            .raise = 0.1,
            .border = Border::edge};
  if (face.landmarks) crop.landmarks = zoom(arcface_template(side), 0.62, crop.size);
  // Repeating the edge hides a small gap, but would draw a tight crop out into streaks.
  const cv::Rect2f seen = apply(inverse(crop_transform(image, face, crop)), cv::Rect2f(0, 0, side, side));
  if ((seen & cv::Rect2f({}, cv::Size2f(image.size))).area() < 0.6F * seen.area())
    crop.border = Border::black;
  return crop;
}

/// An image that is a ready crop is shown whole.
Crop crop_for(const Image& image, const Outcome& outcome, int side) {
  if (outcome.detection.detector == "none") return {.size = {side, side}, .border = Border::edge};
  return portrait_crop(image, outcome.detection.faces.front(), side);
}

}  // namespace

cv::Mat portrait_of(const Image& image, const Face& face, int side) {
  return cut_out(image, face, portrait_crop(image, face, side));
}

Transform portrait_transform(const Image& image, const Outcome& outcome, int side) {
  return crop_transform(image, outcome.detection.faces.front(), crop_for(image, outcome, side));
}

cv::Mat read_portrait(const Sample& sample, const Outcome& outcome, int side) {
  try {
    const std::string bytes = read_file(sample.path, max_image_bytes);
    if (outcome.detection.faces.empty() || short_digest(bytes) != outcome.digest) return {};
    const Image image = decode_image(bytes);
    return cut_out(image, outcome.detection.faces.front(), crop_for(image, outcome, side));
  } catch (const Error&) {
    return {};
  }
}

cv::Mat average_portrait(std::span<const Sample> samples, std::span<const Outcome> outcomes, const Rows& rows,
                         int side) {
  cv::Mat sum = cv::Mat::zeros(side, side, CV_32SC3), average;
  std::size_t count = 0;
  for (const std::size_t row : rows) {
    stop_if_interrupted();
    const cv::Mat portrait = read_portrait(samples[row], outcomes[row], side);
    if (portrait.empty()) continue;
    cv::add(sum, portrait, sum, cv::noArray(), CV_32S);
    ++count;
  }
  if (count > 0) sum.convertTo(average, CV_8U, 1.0 / count);
  return average;
}

std::vector<fs::path> write_averages(const EmbeddedDataset& detected, const fs::path& folder,
                                     const AverageOptions& options) {
  const PerLabel<Rows> classes = shuffle_classes(detected.samples(), detected.accepted(), options.seed);
  std::vector<fs::path> files;
  std::vector<Rows> groups;
  for (const Label label : both_labels) {
    if (classes[label].empty()) continue;
    if (classes[label].size() < options.faces_each) {
      throw Error("only {} {} faces were accepted, and a composite needs {}", classes[label].size(),
                  to_string(label), options.faces_each);
    }
    std::size_t number = 0;
    for (Rows& group :
         options.faces_each ? choose_faces(classes[label], options) : std::vector<Rows>{classes[label]}) {
      files.push_back(
          folder / (to_string(label) + (options.faces_each ? fmt::format("/{:02}.jpg", ++number) : ".jpg")));
      groups.push_back(std::move(group));
    }
  }
  if (files.empty()) throw Error("no face was accepted ({})", count_statuses(detected.outcomes).in_words());

  std::vector<std::string> pictures(files.size());
  parallel_for(files.size(), options.jobs, [&](std::size_t i) {
    const cv::Mat average = average_portrait(detected.samples(), detected.outcomes, groups[i], options.side);
    if (average.empty()) throw Error("the images for {} can no longer be read", files[i]);
    pictures[i] = encode_jpeg(average);
    if (!is_free_for(files[i], pictures[i]))
      throw Error("{} exists, and images are never replaced; choose another folder", files[i]);
  });
  for (std::size_t i = 0; i < files.size(); ++i) write_file(files[i], pictures[i], Access::owner);
  return files;
}

}  // namespace anfe
