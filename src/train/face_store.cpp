#include "face_store.hpp"

#include <cmath>

#include "anfe/image/codec.hpp"

namespace anfe {
namespace {

/// The part of the image that is kept, in widths of the crop.
constexpr float kept_width = 1.5F;

/// Pixels kept for each of the crop's, so that zooming in does not blur.
constexpr double oversampling = 1.2;

constexpr int jpeg_quality = 95;

}  // namespace

FaceStore::Packed FaceStore::pack(const Image& image, const Face& face, const Crop& crop,
                                  std::vector<float> values) {
  const Transform to_crop = crop_transform(image, face, crop);
  const cv::Size2f size = crop.size;
  const cv::Rect2f surroundings =
      box_around({size.width / 2, size.height / 2}, kept_width * size.width, kept_width * size.height);
  const cv::Rect kept = cv::Rect(apply(inverse(to_crop), surroundings)) & cv::Rect({}, image.size);

  const double scale = std::min(1.0, oversampling * std::hypot(to_crop(0, 0), to_crop(1, 0)));
  const Transform to_stored = scaling(scale, scale, -scale * cv::Point2d(kept.tl()));
  const cv::Size stored(std::max(1, cvFloor(scale * kept.width)), std::max(1, cvFloor(scale * kept.height)));
  return {apply(to_stored, face), std::move(values),
          encode_jpeg(warp(image, to_stored, stored, Border::edge), jpeg_quality)};
}

void FaceStore::add(const Packed& packed) {
  places_.push_back({packed.face, end_, packed.values.size(), packed.jpeg.size()});
  append(std::as_bytes(std::span(packed.values)));
  append(std::as_bytes(std::span(packed.jpeg)));
}

StoredFace FaceStore::read(std::size_t number) const {
  const Place& place = places_[number];
  std::vector<float> values(place.value_count);
  std::string jpeg(place.jpeg_bytes, '\0');
  file_.read_at(place.offset, std::as_writable_bytes(std::span(values)));
  file_.read_at(place.offset + std::span(values).size_bytes(), std::as_writable_bytes(std::span(jpeg)));
  return {decode_image(jpeg), place.face, std::move(values)};
}

void FaceStore::append(std::span<const std::byte> bytes) {
  file_.write_at(end_, bytes);
  end_ += bytes.size();
}

}  // namespace anfe
