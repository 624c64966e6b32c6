#include "anfe/face/degrade.hpp"

#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>

namespace anfe::test {
namespace {

const Face central_face{.box = {60, 50, 80, 100}};

Image plain_image(int level, int side = 200) {
  return {cv::Mat(side, side, CV_8UC3, cv::Scalar::all(level)), {side, side}};
}

Image textured_image() {
  cv::Mat coarse(25, 25, CV_8UC3);
  cv::RNG(1).fill(coarse, cv::RNG::UNIFORM, 0, 256);
  Image image = plain_image(0);
  cv::resize(coarse, image.pixels, image.size, 0, 0, cv::INTER_CUBIC);
  return image;
}

double mean_difference(const cv::Mat& a, const cv::Mat& b) {
  return cv::norm(a, b, cv::NORM_L1) / a.total() / 3;
}

int level_at(const Image& image, int x, int y) { return image.pixels.at<cv::Vec3b>(y, x)[0]; }

TEST(Degrade, HarmsMoreWithEachStrengthAndLeavesTheInputAlone) {
  const Image image = textured_image();
  for (const auto& [name, kind] : degradation_names) {
    // A roll moves the texture away altogether; it has a test of its own.
    if (kind == Degradation::roll) continue;
    double last_harm = 0;
    for (const double strength : strengths_of(kind)) {
      const Image spoilt = degrade(image, central_face, kind, strength, 1);
      EXPECT_EQ(spoilt.size, image.size);
      const double harm = mean_difference(spoilt.pixels, image.pixels);
      EXPECT_GT(harm, last_harm) << name << " " << strength;
      last_harm = harm;
    }
  }
  EXPECT_EQ(mean_difference(image.pixels, textured_image().pixels), 0);
}

TEST(Degrade, DoesTheSameToAPictureThatIsKeptAtAFractionOfItsSize) {
  const Image whole = textured_image(), reduced{whole.pixels, whole.size * 4};
  const Face large_face = apply(scaling(4, 4), central_face);
  for (const auto& [name, kind] : degradation_names) {
    const double strength = strengths_of(kind)[2];
    const Image spoilt = degrade(reduced, large_face, kind, strength, 1);
    EXPECT_EQ(spoilt.size, reduced.size);
    EXPECT_EQ(mean_difference(spoilt.pixels, degrade(whole, central_face, kind, strength, 1).pixels), 0)
        << name;
  }
}

TEST(Degrade, SurvivesFacesThatAreTinyHugeOrOverTheEdge) {
  const Image image = textured_image();
  for (const cv::Rect2f box : {cv::Rect2f(5, 5, 2, 2), {-400, -400, 1000, 1000}, {190, 190, 50, 50}}) {
    for (const auto& [name, kind] : degradation_names)
      EXPECT_FALSE(degrade(image, {box}, kind, strengths_of(kind).back(), 1).pixels.empty()) << name;
  }
}

TEST(Degrade, AddsSeededNoiseOfTheStatedDeviation) {
  const auto noisy = [](std::uint64_t seed) {
    return degrade(plain_image(128), {.box = {0, 0, 90, 112}}, Degradation::noise, 16, seed).pixels;
  };
  cv::Scalar mean, deviation;
  cv::meanStdDev(noisy(1), mean, deviation);
  EXPECT_NEAR(mean[0], 128, 0.5);
  EXPECT_NEAR(deviation[0], 16, 0.5);
  EXPECT_EQ(mean_difference(noisy(1), noisy(1)), 0);
  EXPECT_GT(mean_difference(noisy(1), noisy(2)), 10);
}

TEST(Degrade, BlursAnEdgeByAShareOfTheFace) {
  Image image = plain_image(0);
  image.pixels.colRange(100, 200) = cv::Scalar::all(200);
  for (const int sigma : {2, 8}) {
    // The pixel's centre lies half a pixel further out.
    const double expected = 100 * (1 + std::erf((sigma + 0.5) / sigma / std::sqrt(2)));
    EXPECT_NEAR(level_at(degrade(image, central_face, Degradation::blur, sigma, 1), 100 + sigma, 100),
                expected, 3);
  }
}

TEST(Degrade, DarkensInLinearLight) {
  // In sRGB a quarter of white's light is level 137.
  EXPECT_EQ(level_at(degrade(plain_image(255), central_face, Degradation::dark, 2, 1), 0, 0), 137);
}

TEST(Degrade, MasksFromTheChinOfAFaceOnItsSideToo) {
  const Image upright = degrade(plain_image(0), central_face, Degradation::mask, 30, 1);
  EXPECT_EQ(level_at(upright, 100, 118), 0);
  EXPECT_EQ(level_at(upright, 100, 122), 128);
  for (int turns = 1; turns < 4; ++turns) {
    const Transform lay_down = quarter_turns(4 - turns, upright.size);
    Face face = apply(lay_down, central_face);
    face.turns = turns;
    const Image masked = degrade(plain_image(0), face, Degradation::mask, 30, 1);
    const cv::Point above = apply(lay_down, cv::Point2f(100, 118)),
                    below = apply(lay_down, cv::Point2f(100, 122));
    EXPECT_EQ(level_at(masked, above.x, above.y), 0) << turns;
    EXPECT_EQ(level_at(masked, below.x, below.y), 128) << turns;
  }
}

TEST(Degrade, RollsClockwiseAboutTheFace) {
  Image image = plain_image(0);
  image.pixels.at<cv::Vec3b>(40, 60) = {255, 255, 255};
  EXPECT_EQ(level_at(degrade(image, {.box = {40, 50, 40, 40}}, Degradation::roll, 90, 1), 89, 70), 255);
}

}  // namespace
}  // namespace anfe::test
