#include "annotated_copies.hpp"

#include <opencv2/imgproc.hpp>

#include "anfe/image/codec.hpp"

namespace anfe {

std::string annotated_jpeg(const Image& image, const Prediction& prediction) {
  cv::Mat picture = shrink_to(image, 8192).clone();
  const double scale = 1.0 * picture.cols / image.size.width;
  for (const LabelledFace& face : prediction.faces) {
    const cv::Rect box = apply(scaling(scale, scale), face.face.box);
    const cv::Scalar colour = face.label == "female" ? cv::Scalar(0, 94, 213)
                              : face.label == "male" ? cv::Scalar(178, 114, 0)
                                                     : cv::Scalar::all(110);
    const int thickness = std::max(1, box.width / 100);
    cv::rectangle(picture, box, colour, thickness + 1);

    const std::string text =
        face.label +
        (face.p_female ? fmt::format(" {:.2f}", std::max(*face.p_female, 1 - *face.p_female)) : "");
    const double font_scale = std::max(0.35, box.width / 240.0);
    int descent = 0;
    const cv::Size size =
        cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, font_scale, thickness, &descent) + cv::Size(4, 0);
    const cv::Rect tag(std::max(0, std::min(box.x, picture.cols - size.width)),
                       std::max(0, box.y - size.height - 2 * descent), size.width, size.height + 2 * descent);
    cv::rectangle(picture, tag, colour, cv::FILLED);
    cv::putText(picture, text, tag.tl() + cv::Point(2, size.height + descent), cv::FONT_HERSHEY_SIMPLEX,
                font_scale, cv::Scalar::all(255), thickness, cv::LINE_AA);
  }
  return encode_jpeg(picture);
}

void AnnotatedCopies::write(const fs::path& original, const std::string& jpeg) {
  constexpr std::size_t longest_stem = 230;
  const std::string stem = original.stem().native().substr(0, longest_stem);
  for (;;) {
    const std::size_t number = ++last_number_[stem];
    const fs::path path =
        folder_ / fmt::format("{}.faces{}.jpg", stem, number == 1 ? "" : fmt::format("-{}", number));
    if (is_free_for(path, jpeg)) return write_file(path, jpeg, Access::owner);
  }
}

}  // namespace anfe
