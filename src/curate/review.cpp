#include "anfe/curate/review.hpp"

#include <algorithm>
#include <opencv2/core/utility.hpp>

#include "anfe/base/digest.hpp"
#include "anfe/base/progress.hpp"
#include "anfe/curate/decisions.hpp"
#include "anfe/dataset/marks.hpp"
#include "anfe/image/codec.hpp"
#include "anfe/pipeline/given.hpp"

namespace anfe {
namespace {

constexpr int picture_quality = 70;

/// Hair and shoulders are part of what a reviewer goes by.
constexpr float view_per_face = 1.9F;

int urgency_of(const Sample& sample) {
  if (is_confirmed(sample)) return 0;
  if (is_flagged(sample)) return 3;
  return sample.label == Label::unknown ? 2 : 1;
}

/// The box that the manifest gives, or else the one that `clean` found; empty if there is neither.
cv::Rect2f face_in(const Image& image, const Sample& sample) {
  if (const std::optional<Face> given = given_face_in(image.size, sample)) return given->box;
  const auto [left, top, width, height] = face_box_of(sample).value_or(FaceBox());
  return cv::Rect(left, top, width, height);
}

/// The part of the image round the face; empty if the sample has no box that lies in it.
cv::Rect2f head_in(const Image& image, const Sample& sample) {
  const cv::Rect2f face = face_in(image, sample);
  const float side = view_per_face * std::max(face.width, face.height);
  return box_around(centre_of(face), side, side) & cv::Rect2f({}, cv::Size2f(image.size));
}

cv::Mat picture_of(const Image& image, const Sample& sample, int side) {
  const cv::Rect2f head = head_in(image, sample);
  if (head.empty()) return shrink_to(image, side);
  const double scale = std::min(1.0F, side / std::max(head.width, head.height));
  const cv::Size size(std::max(1, cvRound(head.width * scale)), std::max(1, cvRound(head.height * scale)));
  return warp(image, scaling(scale, scale, {-head.x * scale, -head.y * scale}), size, Border::edge);
}

/// An image that cannot be shown still gets its card, so that it can be marked as bad.
ReviewCard card_of(const Sample& sample, const DecisionPaths& paths, int side) {
  ReviewCard card{&sample, paths.cell_of(sample.path)};
  try {
    const std::string bytes = read_file(sample.path, max_image_bytes);
    card.digest = face_digest_cell(sha256(bytes), sample);
    card.picture = encode_jpeg(picture_of(decode_image(bytes), sample, side), picture_quality);
    return card;
  } catch (const Error&) {
    return card;
  }
}

}  // namespace

std::vector<Sample> most_doubtful_first(std::vector<Sample> samples, std::size_t limit) {
  std::ranges::stable_sort(samples, std::greater(), [](const Sample& sample) {
    return std::pair(urgency_of(sample), doubt_of(sample));
  });
  samples.resize(std::min(limit, samples.size()));
  return samples;
}

void for_each_card(const fs::path& dataset, const std::vector<Sample>& samples, const ReviewOptions& options,
                   const std::function<void(const ReviewCard&)>& use) {
  const DecisionPaths paths(dataset);
  Progress progress("pictures", samples.size());
  auto next = samples.begin();
  run_in_order(options.jobs, [&]() -> Task {
    if (next == samples.end()) return {};
    return [&, sample = next++]() -> Delivery {
      return [&, card = card_of(*sample, paths, options.side)] {
        use(card);
        progress.advance();
      };
    };
  });
}

}  // namespace anfe
