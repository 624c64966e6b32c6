#include <opencv2/imgproc.hpp>

#include "anfe/face/finder.hpp"
#include "anfe/image/codec.hpp"
#include "support/commands.hpp"

namespace anfe::test {
namespace {

/// A wall with sample portraits on it.
class Scene {
 public:
  Scene(int width, int height) : pixels_(height, width, CV_8UC3, cv::Scalar(120, 140, 130)) {}

  /// The face spans about half of `side`, and leans anticlockwise by `degrees`. Gives the map from the
  /// portrait's positions to the scene's.
  Transform add(int number, cv::Point centre, int side, double degrees = 0) {
    const Image source = portrait(number);
    const cv::Point2f middle = cv::Point2f(source.size.width, source.size.height) / 2;
    const Transform to_cell =
        compose(cv::getRotationMatrix2D_(middle, degrees, 1),
                scaling(1.0 * side / source.size.width, 1.0 * side / source.size.width));
    const cv::Point corner = centre - cv::Point(side, side) / 2;
    warp(source, to_cell, {side, side}, Border::edge).copyTo(pixels_(cv::Rect(corner, cv::Size(side, side))));
    centres_.push_back(centre);
    return compose(to_cell, scaling(1, 1, corner));
  }

  static Image portrait(int number) {
    return read_image(source_path(
        fmt::format("data/sample/test/{}/{:02}.jpg", number % 2 ? "male" : "female", 1 + number / 2)));
  }

  Image image() const { return {pixels_, pixels_.size()}; }

  void expect_each_once(const Detection& detection) const {
    EXPECT_EQ(detection.faces.size(), centres_.size()) << detection.reason;
    for (const cv::Point centre : centres_) {
      const auto covers = [&](const Face& face) { return face.box.contains(centre); };
      EXPECT_EQ(std::ranges::count_if(detection.faces, covers), 1) << centre;
    }
  }

 private:
  cv::Mat pixels_;
  std::vector<cv::Point> centres_;
};

class Searching : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (GetParam() != "hog" && GetParam() != "haar") {
      ANFE_NEEDS("ANFE_MODELS");
    }
  }

  Detection find(const Image& image, FaceSelection rule = FaceSelection::all) {
    if (!finder_) finder_.emplace(std::vector{GetParam()}, FaceLimits(), WeightsStore(WeightsOptions()));
    return finder_->find(image, rule);
  }

 private:
  std::optional<FaceFinder> finder_;
};

TEST_P(Searching, FindsSmallFacesAllAlongAStrip) {
  Scene strip(12'000, 160);
  for (int i = 0; i < 24; ++i) strip.add(1, {100 + 497 * i, 80}, 150);
  strip.expect_each_once(find(strip.image()));
}

TEST_P(Searching, FindsALargeFaceThatNoTileHoldsWhole) {
  Scene photo(2400, 1200);
  photo.add(1, {1200, 600}, 1100);
  photo.add(1, {200, 900}, 160);
  photo.expect_each_once(find(photo.image()));
}

TEST_P(Searching, FindsALyingFaceBesideAnUprightOne) {
  for (const int degrees : {90, 180, 270}) {
    Scene pair(560, 280);
    pair.add(1, {140, 140}, 256);
    pair.add(1, {420, 140}, 256, degrees);
    pair.expect_each_once(find(pair.image()));
    EXPECT_EQ(find(pair.image(), FaceSelection::one).status, Status::several_faces) << degrees;
  }
}

TEST_P(Searching, GoesOnToTheCentralFaceAfterABystander) {
  Scene photo(800, 300);
  photo.add(1, {140, 150}, 256);
  photo.add(1, {400, 150}, 256, 90);
  const Detection detection = find(photo.image(), FaceSelection::central);
  ASSERT_EQ(detection.faces.size(), 1U) << detection.reason;
  EXPECT_TRUE(detection.faces[0].box.contains(cv::Point(400, 150)));
  EXPECT_EQ(detection.faces[0].turns, 1);
}

const auto by_name = [](const auto& test) { return test.param; };
INSTANTIATE_TEST_SUITE_P(Each, Searching, testing::Values("retinaface", "centerface", "yunet", "hog", "haar"),
                         by_name);

class NeuralSearching : public Searching {};

TEST_P(NeuralSearching, FindsAGroupOfSmallFacesInTwelveMegapixels) {
  Scene group(4000, 3000);
  for (int i = 0; i < 12; ++i) group.add(i, {300 + 311 * i, 200 + 233 * i}, 120);
  group.expect_each_once(find(group.image()));
}

TEST_P(NeuralSearching, PlacesTheLandmarksOfAFaceAtAnyAngle) {
  for (int number = 0; number < 4; ++number) {
    const Face upright = find(Scene::portrait(number)).faces.at(0);
    for (const int degrees : {30, 45, -45, 60, 90, -120, 135, 180}) {
      SCOPED_TRACE(fmt::format("portrait {} at {}", number, degrees));
      Scene scene(300, 300);
      const Face expected = apply(scene.add(number, {150, 150}, 256, degrees), upright);
      const Detection detection = find(scene.image());
      ASSERT_EQ(detection.faces.size(), 1U);
      double error = 0;
      for (int k = 0; k < 5; ++k)
        error += cv::norm((*detection.faces[0].landmarks)[k] - (*expected.landmarks)[k]) / 5;
      EXPECT_LT(error, 0.1 * detection.faces[0].size());
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Each, NeuralSearching, testing::Values("retinaface", "centerface", "yunet"),
                         by_name);

}  // namespace
}  // namespace anfe::test
