#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgcodecs.hpp>

#include "anfe/base/file.hpp"
#include "formats.hpp"

namespace anfe {
namespace {

/// OpenCV cannot read a header alone, but it allocates the result between the header and the pixels.
class CheckingAllocator : public cv::MatAllocator {
 public:
  mutable cv::Size asked;

  cv::UMatData* allocate(int dims, const int* sizes, int type, void* data, std::size_t* step,
                         cv::AccessFlag flags, cv::UMatUsageFlags usage) const override {
    asked = {sizes[1], sizes[0]};
    check_pixel_count(asked.width, asked.height);
    return standard()->allocate(dims, sizes, type, data, step, flags, usage);
  }
  bool allocate(cv::UMatData* data, cv::AccessFlag flags, cv::UMatUsageFlags usage) const override {
    return standard()->allocate(data, flags, usage);
  }
  void deallocate(cv::UMatData* data) const override { standard()->deallocate(data); }

 private:
  static cv::MatAllocator* standard() { return cv::Mat::getStdAllocator(); }
};

Image decode_with_opencv(std::string_view bytes) {
  [[maybe_unused]] static const auto silenced =
      cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
  CheckingAllocator allocator;
  cv::Mat target, pixels;
  target.allocator = &allocator;
  try {
    pixels = cv::imdecode(cv::_InputArray(bytes.data(), static_cast<int>(bytes.size())), cv::IMREAD_COLOR,
                          &target);
  } catch (const cv::Exception& error) {
    if (error.code == cv::Error::StsNoMem) throw std::bad_alloc();
    if (error.func == "validateInputImageSize" && error.err.find("MAX") != std::string::npos) {
      throw TooLarge("far above the limit of {} megapixels", max_image_pixels / 1'000'000);
    }
  }
  if (pixels.empty())
    throw Error("{}", allocator.asked.empty() ? "not an image in a known format" : "damaged or cut off");
  pixels.allocator = nullptr;
  return {pixels, pixels.size()};
}

}  // namespace

void check_pixel_count(std::int64_t width, std::int64_t height) {
  if (static_cast<std::uint64_t>(width * height) > max_image_pixels) {
    throw TooLarge("{} x {} pixels, above the limit of {} megapixels", width, height,
                   max_image_pixels / 1'000'000);
  }
}

Image decode_image(std::string_view bytes) {
  if (bytes.empty()) throw Error("the file is empty");
  if (bytes.starts_with("\xFF\xD8\xFF")) return decode_jpeg(bytes);
  if (bytes.size() > 12 && bytes.substr(4, 4) == "ftyp") return decode_heif(bytes);
  return decode_with_opencv(bytes);
}

Image read_image(const fs::path& path) { return decode_image(read_file(path, max_image_bytes)); }

}  // namespace anfe
