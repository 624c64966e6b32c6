#include "opencv_codecs.hpp"

#include <exception>
#include <opencv2/imgcodecs.hpp>

#include "anfe/base/error.hpp"
#include "formats.hpp"

namespace anfe {
namespace {

/// Refuses a matrix with too many pixels. OpenCV has no call that reads only a header, and its own limit can
/// be set only for the whole process. But it allocates the picture between the header and the pixels.
class LimitedAllocator : public cv::MatAllocator {
 public:
  cv::UMatData* allocate(int dims, const int* sizes, int type, void* data, std::size_t* steps,
                         cv::AccessFlag access, cv::UMatUsageFlags usage) const override {
    try {
      check_pixel_count(sizes[1], sizes[0]);
    } catch (const TooLarge&) {
      // If this threw, `cv::Mat::create` would turn to the default allocator. It does stop at a step of zero.
      refusal_ = std::current_exception();
      steps[dims - 1] = 0;
      return &no_pixels_;
    }
    return usual_->allocate(dims, sizes, type, data, steps, access, usage);
  }

  bool allocate(cv::UMatData* data, cv::AccessFlag access, cv::UMatUsageFlags usage) const override {
    return usual_->allocate(data, access, usage);
  }

  /// Only `no_pixels_` can come here: other blocks go back to the allocator that made them.
  void deallocate(cv::UMatData* /*data*/) const override {}

  void throw_if_refused() const {
    if (refusal_) std::rethrow_exception(refusal_);
  }

 private:
  const cv::MatAllocator* usual_ = cv::Mat::getDefaultAllocator();
  mutable cv::UMatData no_pixels_{this};
  mutable std::exception_ptr refusal_;
};

}  // namespace

cv::Mat decode_with_opencv(std::string_view bytes, int flags) {
  const cv::_InputArray file(reinterpret_cast<const uchar*>(bytes.data()), static_cast<int>(bytes.size()));
  LimitedAllocator allocator;
  cv::Mat target, pixels;
  target.allocator = &allocator;
  try {
    pixels = cv::imdecode(file, flags, &target);
  } catch (const cv::Exception& error) {
    if (error.code == cv::Error::StsNoMem) throw;
    if (error.err.find("CV_IO_MAX_IMAGE") != std::string::npos)  // OpenCV's own, higher limit
      throw TooLarge("above the limit of {} megapixels", max_image_pixels / 1'000'000);
  }
  allocator.throw_if_refused();
  if (pixels.empty()) throw Error("not an image in a known format, or damaged");
  pixels.allocator = nullptr;  // the pixels outlive it
  return pixels;
}

}  // namespace anfe
