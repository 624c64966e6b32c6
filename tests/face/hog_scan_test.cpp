#include "anfe/face/hog_scan.hpp"

#include <dlib/image_processing/frontal_face_detector.h>

#include <opencv2/imgproc.hpp>

#include "anfe/image/codec.hpp"
#include "support/commands.hpp"

namespace anfe::test {
namespace {

void expect_dlibs_faces(cv::Size size, double threshold, double tolerance) {
  static dlib::frontal_face_detector detector = dlib::get_frontal_face_detector();
  cv::Mat picture;
  cv::resize(read_image(source_path("data/sample/test/female/01.jpg")).pixels, picture, size);
  dlib::array2d<unsigned char> grey(size.height, size.width);
  cv::cvtColor(picture, cv::Mat(size, CV_8U, &grey[0][0]), cv::COLOR_BGR2GRAY);
  std::vector<dlib::rect_detection> expected;
  detector(grey, expected, threshold);
  ASSERT_FALSE(expected.empty()) << size;

  const std::vector<Face> faces = scan_for_faces(picture, threshold);
  ASSERT_EQ(faces.size(), expected.size()) << size;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    const dlib::rectangle& box = expected[i].rect;
    EXPECT_EQ(faces[i].box, cv::Rect2f(box.left(), box.top(), box.width(), box.height())) << size;
    EXPECT_NEAR(faces[i].score, expected[i].detection_confidence, tolerance) << size;
  }
}

// These pictures have one level, and the threshold lets every window through.
TEST(HogScan, ScoresWindowsAsDlibDoesUpToTheEdges) {
  for (const cv::Size size : {cv::Size(403, 70), cv::Size(300, 44), cv::Size(24, 190)})
    expect_dlibs_faces(size, -100, 1e-3);
}

// A smaller level may differ from dlib's by a grey level in a few pixels.
TEST(HogScan, FindsDlibsFaceOnAnyLevel) {
  for (const cv::Size size : {cv::Size(160, 157), cv::Size(203, 210), cv::Size(330, 330)})
    expect_dlibs_faces(size, 0, 0.02);
}

TEST(HogScan, FindsNothingInAPictureOfAFewPixels) {
  EXPECT_TRUE(scan_for_faces(cv::Mat::zeros(5, 400, CV_8UC3), 0).empty());
}

}  // namespace
}  // namespace anfe::test
