#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

// OpenCV's cascades lie in a module, because their library loads OpenCV's network engines too.
namespace anfe {

struct CascadeSearch {
  const char* cascade;  ///< the name of one of OpenCV's files, without "haarcascade_" and ".xml"
  double step;          ///< from one size of window to the next
  int min_votes;        ///< overlapping windows that must agree
  int min_side;
  int max_side = 0;  ///< 0: any
};

struct CascadeHit {
  cv::Rect box;
  int votes;
};

/// Fills `hits` from an 8-bit grey picture, with the most votes first. Thread-safe.
extern "C" void anfe_search_cascade(const cv::Mat& grey, const CascadeSearch& search,
                                    std::vector<CascadeHit>& hits);

}  // namespace anfe
