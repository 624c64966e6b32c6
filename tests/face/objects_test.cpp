#include <numbers>
#include <opencv2/imgproc.hpp>

#include "anfe/base/random.hpp"
#include "anfe/face/finder.hpp"
#include "support/commands.hpp"

namespace anfe::test {
namespace {

/// A disc that darkens from its bright spot to its rim.
void draw_ball(cv::Mat& picture, cv::Point2d centre, double radius, const cv::Scalar& colour, double shine) {
  for (int step = 0; step < 20; ++step) {
    const double inward = step / 20.0;
    const cv::Point2d towards_the_light = cv::Point2d(-0.2, -0.3) * radius * inward;
    const cv::Scalar shade = colour * (0.55 + 0.5 * inward) + cv::Scalar::all(shine * std::pow(inward, 4));
    cv::circle(picture, centre + towards_the_light, cvRound(radius * (1 - inward)), shade, cv::FILLED,
               cv::LINE_AA);
  }
}

/// A copper pan with a ring of dimples round a middle one, on a plain table.
Image dimpled_pan(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  cv::Mat picture(300, 300, CV_8UC3, cv::Scalar::all(uniform(random, 60, 230)));
  const cv::Scalar copper = cv::Scalar(85, 120, 200) * uniform(random, 0.7, 1.15);
  const cv::Point2d middle(150, 150);
  const double radius = uniform(random, 60, 100), first_angle = uniform(random, 0, 1);
  draw_ball(picture, middle, radius, copper, 0);
  draw_ball(picture, middle, 0.2 * radius, copper * 0.7, 150);
  const int dimples = 5 + static_cast<int>(seed % 3);
  for (int i = 0; i < dimples; ++i) {
    const double angle = first_angle + 2 * std::numbers::pi * i / dimples;
    const cv::Point2d outward(std::cos(angle), std::sin(angle));
    draw_ball(picture, middle + 0.6 * radius * outward, 0.2 * radius, copper * 0.7, 150);
  }
  cv::GaussianBlur(picture, picture, {}, 1);
  return {picture, picture.size()};
}

TEST(Objects, ThatFoolTheDetectorAreNoFaces) {
  ANFE_NEEDS("ANFE_MODELS");
  const WeightsStore store({});
  const auto count_accepted = [&](bool check_faces) {
    const FaceFinder finder({"yunet"}, {.check_faces = check_faces}, store);
    int accepted = 0;
    for (int seed = 0; seed < 100; ++seed)
      accepted += finder.find(dimpled_pan(seed), FaceSelection::all).status == Status::ok;
    return accepted;
  };
  EXPECT_GT(count_accepted(false), 20);
  EXPECT_LT(count_accepted(true), 2);
}

}  // namespace
}  // namespace anfe::test
