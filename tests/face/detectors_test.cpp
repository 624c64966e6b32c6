#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>
#include <random>

#include "anfe/face/align.hpp"
#include "anfe/image/codec.hpp"
#include "support/faces.hpp"

namespace anfe::test {
namespace {

class Detectors : public WithSample, public testing::WithParamInterface<const char*> {
 protected:
  void SetUp() override {
    if (GetParam() != std::string("hog")) {
      ANFE_NEEDS("ANFE_MODELS");
    }
  }

  /// A sample portrait, whose face spans about half of `side`.
  cv::Mat portrait(const char* name, int side) const {
    cv::Mat scaled;
    cv::resize(read_image(folder / "test" / name).pixels, scaled, {side, side}, 0, 0, cv::INTER_AREA);
    return scaled;
  }

  Json find(const cv::Mat& picture, const std::string& options = "") const {
    write("picture.jpg", encode_jpeg(picture, 95));
    return predict(fmt::format("picture.jpg --embedder dinov2 --detector {} {}", GetParam(), options)).at(0);
  }

  static cv::Mat wall(int width, int height) { return {height, width, CV_8UC3, cv::Scalar(120, 140, 130)}; }

  static bool covers(const Json& face, int x, int y) {
    return cv::Rect(face["box"][0], face["box"][1], face["box"][2], face["box"][3]).contains(cv::Point(x, y));
  }
};

TEST_P(Detectors, FindAFaceThatFillsTheFrame) {
  EXPECT_EQ(find(portrait("male/01.jpg", 1400)(cv::Rect(370, 400, 660, 720)), "--faces one")["status"], "ok");
}

TEST_P(Detectors, LabelAFaceInALargePhoto) {
  cv::Mat photo = wall(6400, 500);
  portrait("female/02.jpg", 350).copyTo(photo(cv::Rect(5000, 100, 350, 350)));
  const Json line = find(photo);
  ASSERT_EQ(line["faces"].size(), 1U) << line;
  EXPECT_TRUE(covers(line["faces"][0], 5175, 285)) << line;
  EXPECT_EQ(line["faces"][0]["label"], "female");
}

TEST_P(Detectors, TurnAPhotoThatHasNoOrientationTag) {
  for (const auto& [turn, rotation] : {std::pair{cv::ROTATE_90_COUNTERCLOCKWISE, 90},
                                       {cv::ROTATE_180, 180},
                                       {cv::ROTATE_90_CLOCKWISE, 270}}) {
    cv::Mat turned;
    cv::rotate(portrait("male/03.jpg", 256), turned, turn);
    const Json line = find(turned);
    ASSERT_EQ(line["faces"].size(), 1U) << line;
    EXPECT_EQ(line["faces"][0].value("rotation", 0), rotation);
    EXPECT_EQ(line["faces"][0]["label"], "male");
  }
}

TEST_P(Detectors, ChooseAmongSeveralFacesByTheRule) {
  cv::Mat photo = wall(800, 300);
  portrait("male/01.jpg", 280).copyTo(photo(cv::Rect(10, 10, 280, 280)));
  portrait("female/01.jpg", 160).copyTo(photo(cv::Rect(620, 70, 160, 160)));
  EXPECT_EQ(find(photo, "--faces central")["reason"], "no face covers the centre");
  portrait("female/03.jpg", 180).copyTo(photo(cv::Rect(310, 60, 180, 180)));
  EXPECT_EQ(find(photo)["faces"].size(), 3U);
  EXPECT_EQ(find(photo, "--faces one")["status"], "several_faces");
  EXPECT_TRUE(covers(find(photo, "--faces central")["faces"].at(0), 400, 150));
  EXPECT_TRUE(covers(find(photo, "--faces one --min-size 128")["faces"].at(0), 150, 150));
}

TEST_P(Detectors, AcceptRealPortraitsUnderThePapersRule) {
  ANFE_NEEDS("ANFE_FACES");
  must(
      fmt::format("ls \"$ANFE_FACES\"/aaf/train/*/*0A*.jpg | anfe-predict --detector {} --embedder dlib "
                  "--faces one > lines",
                  GetParam()));
  const double accepted = std::stod(must("grep -c '\"ok\"' lines").out),
               all = std::stod(must("wc -l < lines").out);
  EXPECT_GT(all, 150);
  EXPECT_GT(accepted / all, 0.95);
}

INSTANTIATE_TEST_SUITE_P(Each, Detectors, testing::Values("retinaface", "centerface", "yunet", "hog"),
                         [](const auto& test) { return test.param; });

using SmallFaces = WithSample;

TEST_F(SmallFaces, AreTooSmallExceptWhenPredictingOnAThumbnail) {
  ANFE_NEEDS("ANFE_MODELS");
  const Image image = read_image(folder / "test/male/01.jpg");
  write("small.jpg", encode_jpeg(shrink_to(image, 64)));
  write("tiny.jpg", encode_jpeg(shrink_to(image, 44)));
  EXPECT_EQ(predict("small.jpg").at(0)["status"], "ok");
  EXPECT_EQ(predict("small.jpg --min-size 40").at(0)["status"], "too_small");
  EXPECT_EQ(predict("tiny.jpg").at(0)["status"], "too_small");
}

TEST(Alignment, UndoesAnySimilarity) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> number(-4, 4);
  const Landmarks target = arcface_template(112);
  for (int trial = 0; trial < 100; ++trial) {
    const double a = number(random), b = number(random);
    const Face face =
        apply(Transform(a, -b, 100 * number(random), b, a, 100 * number(random)), Face{.landmarks = target});
    const Face aligned = apply(fit_similarity(*face.landmarks, target), face);
    for (int i = 0; i < 5; ++i) ASSERT_LT(cv::norm((*aligned.landmarks)[i] - target[i]), 0.01);
  }
}

}  // namespace
}  // namespace anfe::test
