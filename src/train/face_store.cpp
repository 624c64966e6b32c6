#include "face_store.hpp"

#include <unistd.h>

#include <cmath>
#include <cstring>

#include "anfe/base/descriptors.hpp"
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

FaceStore::FaceStore(const fs::path& folder) : folder_(folder) {
  make_folder(folder, Access::owner);
  std::string name = folder / "faces-XXXXXX";
  descriptor_ = mkstemp(name.data());
  if (descriptor_ < 0) fail();
  unlink(name.c_str());
}

FaceStore::~FaceStore() { close(descriptor_); }

void FaceStore::add(const Packed& packed) {
  places_.push_back({packed.face, end_, packed.values.size(), packed.jpeg.size()});
  append(std::as_bytes(std::span(packed.values)));
  append(std::as_bytes(std::span(packed.jpeg)));
}

StoredFace FaceStore::read(std::size_t number) const {
  const Place& place = places_[number];
  std::vector<float> values(place.value_count);
  std::string jpeg(place.jpeg_bytes, '\0');
  read_at(place.offset, std::as_writable_bytes(std::span(values)));
  read_at(place.offset + std::span(values).size_bytes(), std::as_writable_bytes(std::span(jpeg)));
  return {decode_image(jpeg), place.face, std::move(values)};
}

void FaceStore::append(std::span<const std::byte> bytes) {
  if (!write_all(descriptor_, {reinterpret_cast<const char*>(bytes.data()), bytes.size()})) fail();
  end_ += bytes.size();
}

void FaceStore::read_at(std::size_t offset, std::span<std::byte> bytes) const {
  if (pread(descriptor_, bytes.data(), bytes.size(), offset) != std::ssize(bytes)) fail();
}

void FaceStore::fail() const {
  throw Error("{}: cannot keep the training faces there: {}", folder_, std::strerror(errno));
}

}  // namespace anfe
