#pragma once

#include <opencv2/core.hpp>

#include "anfe/base/error.hpp"

namespace anfe {

/// An allocation for one image failed. Other images may still fit.
inline TooLarge out_of_memory() { return TooLarge("there is not enough memory for this image"); }

/// Does work on one image, and throws `out_of_memory()` in place of a failed allocation.
template <typename Work>
auto within_memory(const Work& work) try {
  return work();
} catch (const std::bad_alloc&) {
  throw out_of_memory();
} catch (const cv::Exception& error) {
  if (error.code == cv::Error::StsNoMem) throw out_of_memory();
  throw;
}

}  // namespace anfe
