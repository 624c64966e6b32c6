#include "anfe/face/pose.hpp"

#include <gtest/gtest.h>

#include <numbers>

namespace anfe::test {
namespace {

/// A head with eyes 60 apart and a nose that stands out by 30, as a distant camera sees it.
Face head_turned_by(double degrees) {
  const double yaw = degrees * std::numbers::pi / 180;
  const auto seen = [&](double x, double y, double depth) {
    return cv::Point2f(x * std::cos(yaw) + depth * std::sin(yaw), y);
  };
  return {.landmarks =
              Landmarks{seen(-30, 0, 0), seen(30, 0, 0), seen(0, 35, 30), seen(-25, 65, 0), seen(25, 65, 0)}};
}

TEST(Pose, FollowsTheYawWhateverTheRollScaleAndSide) {
  const std::pair<double, Pose> cases[] = {
      {0, Pose::frontal}, {10, Pose::frontal}, {30, Pose::turned}, {60, Pose::profile}, {90, Pose::profile}};
  const Transform views[] = {scaling(1, 1), scaling(-1, 1), scaling(7, 7, {300, 20}),
                             quarter_turns(1, {99, 99}), Transform(0.8, -0.6, 0, 0.6, 0.8, 0)};
  for (const auto& [yaw, pose] : cases) {
    for (const Transform& view : views) EXPECT_EQ(pose_of(apply(view, head_turned_by(yaw))), pose) << yaw;
  }
}

TEST(Pose, IsUnknownWithoutLandmarks) { EXPECT_EQ(pose_of(Face{}), std::nullopt); }

}  // namespace
}  // namespace anfe::test
