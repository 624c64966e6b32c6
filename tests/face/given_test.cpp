#include "anfe/face/given.hpp"

#include <opencv2/imgproc.hpp>

#include "anfe/face/align.hpp"
#include "anfe/face/finder.hpp"
#include "anfe/image/codec.hpp"
#include "support/commands.hpp"

namespace anfe::test {
namespace {

double mean_distance(const Landmarks& a, const Landmarks& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += cv::norm(a[i] - b[i]);
  return sum / a.size();
}

TEST(GivenFace, LandmarksGiveTheBoxAndTheTurnWhicheverSideTheyCallLeft) {
  const Face upright = with_average_landmarks(face_at(cv::Rect2f(30, 50, 100, 100), {}));
  for (int turns = 0; turns < 4; ++turns) {
    const Face turned = apply(quarter_turns(turns, {200, 200}), upright);
    Landmarks of_the_person = *turned.landmarks;
    std::swap(of_the_person[0], of_the_person[1]);
    std::swap(of_the_person[3], of_the_person[4]);
    const Face face = face_at({}, of_the_person);
    EXPECT_EQ(face.landmarks, turned.landmarks);
    EXPECT_EQ(face.box_in_pixels(), turned.box_in_pixels());
    EXPECT_EQ((face.turns + turns) % 4, 0);
  }
}

TEST(GivenFace, ThatCannotBeOfTheImageIsRejected) {
  const auto reason = [](cv::Rect2f box, std::optional<Landmarks> landmarks = {}) {
    return check_given_face(face_at(box, landmarks), {200, 100}, 10).reason;
  };
  EXPECT_EQ(reason({-20, -20, 60, 60}), "");
  EXPECT_THAT(reason({50, 50, 0, 40}), HasSubstr("is empty"));
  EXPECT_THAT(reason({90, 50, -40, -40}), HasSubstr("is empty"));
  EXPECT_THAT(reason({190, 20, 60, 60}), HasSubstr("outside the image of 200 x 100"));
  EXPECT_THAT(reason({0, 0, 1e7, 1e7}), HasSubstr("outside"));
  EXPECT_THAT(reason({50, 50, 8, 8}), HasSubstr("below the minimum"));
  EXPECT_THAT(reason({120, 20, 60, 60}, dlib_template(60)), HasSubstr("does not fit its landmarks"));
  EXPECT_THAT(reason({0, 0, 60, 60}, Landmarks()), HasSubstr("does not fit its landmarks"));
}

TEST(GivenFace, GetsTheDetectorsLandmarksAndKeepsItsBox) {
  ANFE_NEEDS("ANFE_MODELS");
  const FaceFinder finder({"yunet"}, {}, WeightsStore(WeightsOptions()));
  const Image image = read_image(source_path("data/sample/test/male/01.jpg"));
  const Face found = finder.find(image, FaceSelection::one).faces.at(0);
  Image reduced{.size = image.size};
  cv::resize(image.pixels, reduced.pixels, {}, 0.5, 0.5, cv::INTER_AREA);
  for (const float widening : {0.8F, 1.0F, 1.8F}) {
    const float side = widening * found.size();
    const cv::Rect2f box = box_around(centre_of(found.box) + cv::Point2f(6, -8), side, side);
    for (const Image& shown : {image, reduced}) {
      const Face face = finder.take_given(shown, face_at(box, {}), 0).faces.at(0);
      EXPECT_EQ(face.box, box);
      EXPECT_LT(mean_distance(*face.landmarks, *found.landmarks), 0.04 * found.size()) << widening;
    }
  }
  const Image blank{cv::Mat::zeros(100, 100, CV_8UC3), {100, 100}};
  EXPECT_TRUE(has_average_landmarks(finder.take_given(blank, face_at(cv::Rect2f(10, 10, 60, 60), {}), 0)));
}

}  // namespace
}  // namespace anfe::test
