#include "face_network.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace anfe {
namespace {

double degrees(double radians) { return radians * 180 / std::numbers::pi; }

/// The box keeps the face's own width and height, where one round a tilted box would be up to twice as large.
Sighting place_in_image(const Face& seen, const Transform& to_view) {
  const double scale = std::hypot(to_view(0, 1), to_view(1, 1));
  const bool mirrored = to_view(0, 0) * to_view(1, 1) < to_view(0, 1) * to_view(1, 0);
  const double sense = mirrored ? -1 : 1;
  const double angle = sense * degrees(std::atan2(-to_view(0, 1), to_view(1, 1)));

  Face face = apply(inverse(to_view), seen);
  face.turns = (static_cast<int>(std::lround(angle / 90)) + 4) % 4;
  cv::Size2f size(seen.box.width / scale, seen.box.height / scale);
  if (face.turns % 2) std::swap(size.width, size.height);
  face.box = box_around(centre_of(face.box), size.width, size.height);
  if (mirrored) {
    std::swap((*face.landmarks)[0], (*face.landmarks)[1]);
    std::swap((*face.landmarks)[3], (*face.landmarks)[4]);
  }
  const Landmarks& points = *seen.landmarks;
  const cv::Point2f eyes_to_mouth = points[3] + points[4] - points[0] - points[1];
  return {face, angle, sense * degrees(std::atan2(eyes_to_mouth.x, eyes_to_mouth.y)), seen.size()};
}

}  // namespace

FaceNetwork::FaceNetwork(const DetectorNetwork& kind, const WeightsFile& weights)
    : kind_(kind),
      network_([weights] { return Network(weights.read(), weights.path, {1, 3, any_size, any_size}, {}); }) {}

std::vector<Sighting> FaceNetwork::look(const cv::Mat& view, const Transform& to_view, cv::Size image,
                                        float min_score) const {
  const Outputs outputs = network_.get().run(kind_.pixels.to_tensor({&view, 1}));
  if (!std::ranges::equal(outputs, kind_.output_sizes(view.size()), {}, &std::vector<float>::size))
    throw Error("{}: its outputs do not have the shapes of this detector's", network_.get().source());

  std::vector<Face> faces = kind_.decode(outputs, view.size(), min_score);
  const Transform to_image = inverse(to_view);
  const cv::Rect2f inside(0, 0, image.width, image.height);
  std::erase_if(faces, [&](const Face& face) {
    return face.box.empty() || !inside.contains(apply(to_image, centre_of(face.box)));
  });
  std::vector<Sighting> sightings;
  for (const Face& face : drop_repeats(std::move(faces))) sightings.push_back(place_in_image(face, to_view));
  return sightings;
}

}  // namespace anfe
