// The filters and the boxes are dlib's. Its own scan is several times as slow, also when it is compiled for
// AVX2.
#include "anfe/face/hog_scan.hpp"

#include <dlib/image_processing/frontal_face_detector.h>

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "anfe/base/lazy.hpp"
#include "hog_features.hpp"
#include "hog_pyramid.hpp"
#include "wide_vectors.hpp"

namespace anfe {
namespace {

using Scanner = dlib::frontal_face_detector::image_scanner_type;

/// Adds to each of `count` sums the values from its position on, `step` apart, each times its tap.
ANFE_WIDE_VECTORS void add_filtered(const float* values, int step, const float* taps, int count,
                                    float* __restrict sums) {
  for (int i = 0; i < count; ++i) {
    float sum = sums[i];
    for (int tap = 0; tap < hog_window; ++tap) sum += taps[tap] * values[i + tap * step];
    sums[i] = sum;
  }
}

/// The response of the window that starts at each cell. A plane is filtered as one long row, so the columns
/// past `features.cells` mean nothing.
cv::Mat1f responses_to(const Scanner::fhog_filterbank& filters, const HogFeatures& features) {
  const int width = features.planes.front().cols, count = features.cells.height * width;
  cv::Mat1f responses = cv::Mat1f::zeros(features.cells.height, width);
  cv::Mat1f by_columns(features.cells.height + 1, width);
  for (std::size_t plane = 0; plane < features.planes.size(); ++plane) {
    for (std::size_t i = 0; i < filters.row_filters[plane].size(); ++i) {
      std::fill_n(by_columns[0], by_columns.total(), 0.0F);
      add_filtered(features.planes[plane][0], width, filters.col_filters[plane][i].begin(), count,
                   by_columns[0]);
      add_filtered(by_columns[0], 1, filters.row_filters[plane][i].begin(), count, responses[0]);
    }
  }
  return responses;
}

/// Where the window that starts at this cell lies in the picture.
dlib::rectangle box_of(cv::Point cell, int level) {
  const dlib::point middle(cell.x + hog_window / 2, cell.y + hog_window / 2);
  const dlib::rectangle in_level = dlib::fhog_to_image(dlib::centered_rect(middle, hog_window, hog_window),
                                                       hog_cell_side, hog_window, hog_window);
  return Scanner::pyramid_type().rect_up(in_level, level);
}

/// Adds the windows of one level in which any of the detector's five SVMs reaches the threshold.
void add_hits(const dlib::frontal_face_detector& detector, const HogFeatures& features, int level,
              double threshold, std::vector<dlib::rect_detection>& hits) {
  for (unsigned long svm = 0; svm < detector.num_detectors(); ++svm) {
    const double bias = detector.get_w(svm)(detector.get_scanner().get_num_dimensions());
    const cv::Mat1f responses = responses_to(detector.get_processed_w(svm).get_detect_argument(), features);
    for (int y = 0; y < features.cells.height; ++y) {
      for (int x = 0; x < features.cells.width; ++x) {
        const double margin = responses(y, x) - bias;
        if (margin >= threshold) hits.push_back({margin, svm, box_of({x, y}, level)});
      }
    }
  }
}

bool is_large_enough(const dlib::rectangle& level, const Scanner& scanner) {
  return level.width() >= scanner.get_min_pyramid_layer_width() &&
         level.height() >= scanner.get_min_pyramid_layer_height();
}

}  // namespace

std::vector<Face> scan_for_faces(const cv::Mat& picture, double threshold) {
  static const Lazy<dlib::frontal_face_detector> loaded(dlib::get_frontal_face_detector);
  const dlib::frontal_face_detector& detector = loaded.get();
  if (std::min(picture.rows, picture.cols) < 3 * hog_cell_side) return {};

  std::vector<dlib::rect_detection> hits;
  cv::Mat1b grey;
  cv::cvtColor(picture, grey, cv::COLOR_BGR2GRAY);
  dlib::rectangle extent(grey.cols, grey.rows);
  for (int level = 0;; ++level) {
    add_hits(detector, hog_features(grey), level, threshold, hits);
    extent = Scanner::pyramid_type().rect_down(extent);
    if (!is_large_enough(extent, detector.get_scanner())) break;
    grey = next_hog_level(grey);
  }

  std::ranges::stable_sort(hits, std::greater(), &dlib::rect_detection::detection_confidence);
  std::vector<dlib::rectangle> kept;
  std::vector<Face> faces;
  for (const auto& [margin, svm, box] : hits) {
    if (dlib::overlaps_any_box(detector.get_overlap_tester(), kept, box)) continue;
    kept.push_back(box);
    faces.push_back({.box = cv::Rect2f(box.left(), box.top(), box.width(), box.height()),
                     .score = static_cast<float>(margin),
                     .style = BoxStyle::square});
  }
  return faces;
}

}  // namespace anfe
