#include "anfe/face/landmarks.hpp"

#include <dlib/image_processing/shape_predictor.h>
#include <dlib/image_transforms/interpolation.h>

#include <sstream>

#include "anfe/base/text.hpp"
#include "anfe/face/align.hpp"
#include "grey_view.hpp"

namespace anfe {
namespace {

std::shared_ptr<const dlib::shape_predictor> read_predictor(const WeightsFile& weights) {
  auto predictor = std::make_shared<dlib::shape_predictor>();
  std::istringstream stream(weights.read());
  try {
    deserialize(*predictor, stream);
    if (predictor->num_parts() == 5) return predictor;
  } catch (const std::exception& error) {
    throw Error("{}: damaged, or not dlib's landmark predictor: {}", weights.path, trim(error.what()));
  }
  throw Error("{}: predicts {} points, and 5 are needed", weights.path, predictor->num_parts());
}

}  // namespace

LandmarkPredictor::LandmarkPredictor(const WeightsFile& weights)
    : predictor_([weights] { return read_predictor(weights); }) {}

Landmarks LandmarkPredictor::predict(const Image& image, const Face& face) const {
  constexpr int side = 200;
  // The predictor expects a level face in a box like HOG's. Here that is the middle half of the view.
  Crop view{.size = {side, side}, .box = BoxStyle::square, .box_scale = {2, 2}};
  if (face.landmarks) {
    view.landmarks = zoom(dlib_template(side), 0.615F, view.size);
    for (cv::Point2f& point : *view.landmarks) point.y -= 4.5F;
  }
  const Transform to_view = crop_transform(image, face, view);
  const dlib::full_object_detection points =
      (*predictor_.get())(to_dlib_grey(warp(image, to_view, view.size, Border::edge)),
                          dlib::rectangle(side / 4, side / 4, 3 * side / 4 - 1, 3 * side / 4 - 1));

  // Its points are eye corners and the base of the nose. They fix dlib's chip, where the usual five are
  // known.
  const auto chip_to_view =
      dlib::inv(dlib::get_mapping_to_chip(dlib::get_face_chip_details(points, 150, 0.25)));
  Landmarks landmarks = dlib_template(150);
  for (cv::Point2f& point : landmarks) {
    const dlib::dpoint in_view = chip_to_view(dlib::dpoint(point.x - 0.5, point.y - 0.5));
    point = apply(inverse(to_view), cv::Point2f(in_view.x() + 0.5, in_view.y() + 0.5));
  }
  return landmarks;
}

}  // namespace anfe
