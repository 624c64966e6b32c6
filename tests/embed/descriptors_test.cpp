// Properties that follow from the definitions. scripts/check-comparison compares values with other libraries.
#include <numbers>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "anfe/embed/embedder.hpp"
#include "anfe/face/finder.hpp"
#include "anfe/image/codec.hpp"
#include "support/commands.hpp"

namespace anfe::test {
namespace {

std::unique_ptr<Embedder> embedder(const std::string& name) {
  return make_embedder(name, WeightsStore({}), {});
}

Embedding describe(const std::string& name, const cv::Mat& picture) {
  return embedder(name)->embed({&picture, 1}).front();
}

cv::Mat noise(int side) {
  cv::Mat picture(side, side, CV_8U);
  cv::RNG(1).fill(picture, cv::RNG::UNIFORM, 0, 100);
  return picture;
}

cv::Mat stripes(int side, double wavelength, double angle) {
  cv::Mat_<uchar> picture(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x)
      picture(y, x) = 128 + 100 * std::sin(2 * std::numbers::pi *
                                           (x * std::cos(angle) + y * std::sin(angle)) / wavelength);
  }
  return picture;
}

std::size_t position_of_largest(const Embedding& values) {
  return std::ranges::max_element(values) - values.begin();
}

TEST(Descriptors, HaveThePapersLengths) {
  EXPECT_EQ(describe("lbp", noise(224)).size(), 26);
  EXPECT_EQ(describe("hog", noise(64)).size(), 1764);
  EXPECT_EQ(describe("masked_lbp", noise(80)).size(), 8 * 8 * 59);
  EXPECT_EQ(describe("masked_gabor", noise(80)).size(), 40 * 10 * 10);
  EXPECT_EQ(describe("masked_lbp-grid3-points4", noise(80)).size(), 3 * 3 * 15);
}

TEST(Descriptors, LbpIgnoresContrastAndSumsToOneInEachCell) {
  const Embedding values = describe("masked_lbp-grid6", noise(80));
  EXPECT_EQ(describe("masked_lbp-grid6", noise(80) * 2), values);
  for (auto cell = values.begin(); cell != values.end(); cell += 59)
    EXPECT_NEAR(std::accumulate(cell, cell + 59, 0.0), 1, 1e-5);
}

TEST(Descriptors, RotationInvariantLbpIgnoresAQuarterTurn) {
  cv::Mat turned;
  cv::rotate(noise(224), turned, cv::ROTATE_90_CLOCKWISE);
  EXPECT_THAT(describe("lbp", turned),
              testing::Pointwise(testing::FloatNear(1e-3), describe("lbp", noise(224))));
}

TEST(Descriptors, HogAndGaborFindTheDirectionOfStripes) {
  for (int bin = 0; bin < 9; ++bin)
    EXPECT_EQ(position_of_largest(describe("hog", stripes(64, 16, (bin + 0.5) * std::numbers::pi / 9))) % 9,
              bin);
  for (int wavelet = 0; wavelet < 40; wavelet += 3) {
    const int scale = wavelet / 8, orientation = wavelet % 8;
    const cv::Mat picture = stripes(80, 4 * std::pow(2, scale / 2.0), orientation * std::numbers::pi / 8);
    EXPECT_EQ(position_of_largest(describe("gabor", picture)) / 100, wavelet);
  }
}

TEST(Descriptors, SettingsChangeTheFingerprintAndAreChecked) {
  const auto fingerprint = [](const char* name) { return embedder(name)->identity().fingerprint; };
  EXPECT_EQ(fingerprint("masked_lbp"), fingerprint("masked_lbp-size80-grid8"));
  for (const char* other : {"masked_lbp-radius2", "masked_lbp-size64", "masked_lbp-grid4", "masked_hog"})
    EXPECT_NE(fingerprint("masked_lbp"), fingerprint(other));
  EXPECT_THAT(error_of([] { embedder("hog-radius2"); }), HasSubstr("unknown setting 'radius'"));
  EXPECT_THAT(error_of([] { embedder("lbp-size99999"); }), HasSubstr("from 16 to 256"));
  EXPECT_THAT(error_of([] { embedder("lpb"); }), HasSubstr("masked_gabor"));
}

class Haar : public testing::Test {
 protected:
  Detection find(const cv::Mat& pixels) const {
    return finder.find({pixels, pixels.size()}, FaceSelection::one);
  }

  const FaceFinder finder{{"haar"}, {}, WeightsStore({})};
  const cv::Mat portrait = read_image(source_path("data/sample/train/female/01.jpg")).pixels;
};

TEST_F(Haar, FollowsTheTiltOfTheEyes) {
  for (const double degrees : {-10, 0, 10}) {
    cv::Mat tilted;
    cv::warpAffine(portrait, tilted, cv::getRotationMatrix2D(cv::Point(portrait.size() / 2), degrees, 1),
                   portrait.size());
    const Detection detection = find(tilted);
    ASSERT_EQ(detection.status, Status::ok);
    const Landmarks landmarks = detection.faces[0].landmarks.value();
    const cv::Point2f across = landmarks[1] - landmarks[0];
    EXPECT_NEAR(-std::atan2(across.y, across.x) * 180 / std::numbers::pi, degrees, 4);
  }
}

TEST_F(Haar, RejectsAFaceWithAnEyeCovered) {
  const Face face = find(portrait).faces.at(0);
  const cv::Rect eye = box_around((*face.landmarks)[0], face.box.width / 4, face.box.width / 4);
  cv::Mat covered = portrait.clone();
  covered(eye) = cv::mean(portrait(eye));
  EXPECT_EQ(find(covered).status, Status::no_face);
}

TEST_F(Haar, TheMaskedFaceIsAnOvalThatIgnoresDimLight) {
  const Face face = find(portrait).faces.at(0);
  const auto masked = [&](const cv::Mat& pixels) {
    return embedder("masked_grey")->crop({pixels, pixels.size()}, face);
  };
  const cv::Mat picture = masked(portrait);
  ASSERT_EQ(picture.size(), cv::Size(80, 80));
  EXPECT_EQ(cv::countNonZero(picture(cv::Rect(0, 0, 8, 8)) != 128), 0);
  EXPECT_GT(cv::countNonZero(picture != 128), 0.7 * 80 * 80);
  EXPECT_LT(cv::norm(masked(portrait / 2), picture, cv::NORM_L1) / picture.total(), 3);
}

}  // namespace
}  // namespace anfe::test
