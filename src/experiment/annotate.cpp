#include "annotate.hpp"

#include <opencv2/imgproc.hpp>

#include "anfe/image/codec.hpp"

namespace anfe {
namespace {

constexpr int longest_side = 8192;

/// In BGR.
cv::Scalar colour_of(Label label) {
  if (label == Label::female) return {0, 94, 213};
  return label == Label::male ? cv::Scalar(178, 114, 0) : cv::Scalar::all(110);
}

std::string caption_of(const LabelledFace& face) {
  if (std::isnan(face.p_female)) return face.label_name();
  return fmt::format("{} {:.2f}", face.label_name(), std::max(face.p_female, 1 - face.p_female));
}

}  // namespace

std::string annotated_jpeg(const Image& image, const std::vector<LabelledFace>& faces) {
  cv::Mat picture = shrink_to(image, longest_side).clone();
  const double scale = 1.0 * picture.cols / image.size.width;
  for (const LabelledFace& face : faces) {
    const cv::Rect box = apply(scaling(scale, scale), face.box);
    const int thickness = std::max(1, box.width / 100);
    cv::rectangle(picture, box, colour_of(face.label), thickness + 1);

    const std::string text = caption_of(face);
    const double font_scale = std::max(0.35, box.width / 240.0);
    int descent = 0;
    const cv::Size size =
        cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, font_scale, thickness, &descent) + cv::Size(4, 0);
    const cv::Rect tag(std::max(0, std::min(box.x, picture.cols - size.width)),
                       std::max(0, box.y - size.height - 2 * descent), size.width, size.height + 2 * descent);
    cv::rectangle(picture, tag, colour_of(face.label), cv::FILLED);
    cv::putText(picture, text, tag.tl() + cv::Point(2, size.height + descent), cv::FONT_HERSHEY_SIMPLEX,
                font_scale, cv::Scalar::all(255), thickness, cv::LINE_AA);
  }
  return encode_jpeg(picture);
}

}  // namespace anfe
