// The map of the embeddings, and the average faces shaded by occlusion.
#include <opencv2/imgproc.hpp>

#include "../chart/svg.hpp"
#include "anfe/base/digest.hpp"
#include "anfe/curate/average.hpp"
#include "anfe/image/codec.hpp"
#include "figures.hpp"

namespace anfe {
namespace {

/// Of each class; more would only make the file larger.
constexpr std::size_t max_faces_drawn = 1500, max_faces_averaged = 200;

constexpr int portrait_side = 256;

/// In BGR, on a grey picture.
const cv::Vec3f shade(0, 70, 230);
constexpr double deepest_shade = 0.75;

cv::Mat shaded(const cv::Mat& portrait, const std::vector<double>& changes, int squares_a_side,
               double largest) {
  cv::Mat grey, weights;
  cv::cvtColor(portrait, grey, cv::COLOR_BGR2GRAY);
  cv::resize(cv::Mat(changes).reshape(1, squares_a_side), weights, portrait.size(), 0, 0, cv::INTER_LINEAR);
  cv::Mat3b picture(portrait.size());
  for (int y = 0; y < picture.rows; ++y) {
    for (int x = 0; x < picture.cols; ++x) {
      // The face is lightened, so that the shading is darker than it in grey print too.
      const float lightened = 96 + 0.62F * grey.at<uchar>(y, x),
                  weight = deepest_shade * weights.at<double>(y, x) / largest;
      picture(y, x) = (1 - weight) * cv::Vec3f::all(lightened) + weight * shade;
    }
  }
  return picture;
}

}  // namespace

std::vector<Figure> map_figures(const Results& results) {
  if (!results.map) return {};
  const EmbeddingMap& map = *results.map;
  Rows rows = results.counted();
  std::erase_if(rows, [&](std::size_t row) { return !map.faces[row]; });
  PerLabel<Rows> classes = shuffle_classes(results.samples, rows, 0);
  for (const Label label : both_labels)
    classes[label].resize(std::min(classes[label].size(), max_faces_drawn));
  const Scores& main = results.scores_of(results.main);

  std::vector<double> xs, ys;
  const auto add = [&](const MapPoint& point, PointCloud& cloud) {
    cloud.points.emplace_back(point[0], point[1]);
    xs.push_back(point[0]);
    ys.push_back(point[1]);
  };
  std::vector<PointCloud> faces, mistakes, averages;
  for (const Label label : both_labels) {
    const std::string name = to_string(label);
    const Style style = style_at(label == Label::female ? 1 : 0);
    faces.push_back({.name = name, .style = style, .hollow = label == Label::male});
    mistakes.push_back({.name = name + ", mislabelled",
                        .style = Style{"#000", label == Label::female ? Marker::cross : Marker::plus},
                        .emphasis = Emphasis::plain});
    averages.push_back({.name = name + " average", .style = style, .emphasis = Emphasis::strong});
    add(map.averages[label], averages.back());
    for (const std::size_t row : classes[label]) {
      const bool is_right = label_of_score(main.log_odds[row]) == label;
      add(*map.faces[row], is_right ? faces.back() : mistakes.back());
    }
  }
  ScatterPlot plot{Axis::fitting("from the male average to the female", xs, -INFINITY, INFINITY),
                   Axis::fitting("first principal component across that", ys, -INFINITY, INFINITY), faces};
  plot.clouds.insert(plot.clouds.end(), mistakes.begin(), mistakes.end());
  plot.clouds.insert(plot.clouds.end(), averages.begin(), averages.end());
  const bool is_thinned = xs.size() < rows.size() + averages.size();
  return {{"embedding-map",
           fmt::format("Map of the {} embeddings of {}{}, at length 1, with both class averages and the "
                       "mistakes of {}. The nearer average is female right of 0.",
                       map.method.embedder, is_thinned ? "a random sample of " : "",
                       join(results.test_datasets()), results.main.key()),
           draw(plot)}};
}

std::vector<Figure> occlusion_figures(const Results& results, bool photos) {
  if (!results.occlusion) return {};
  const Occlusion& occlusion = *results.occlusion;
  const double largest =
      std::max({std::ranges::max(occlusion.changes.female), std::ranges::max(occlusion.changes.male), 1e-9});
  PerLabel<Rows> classes = shuffle_classes(results.samples, results.counted(), 0);
  Svg svg;
  double left = 0;
  for (const Label label : both_labels) {
    classes[label].resize(photos ? std::min(classes[label].size(), max_faces_averaged) : 0);
    cv::Mat portrait = average_portrait(results.samples, results.outcomes, classes[label], portrait_side);
    if (portrait.empty()) portrait = cv::Mat(portrait_side, portrait_side, CV_8UC3, cv::Scalar::all(255));
    const cv::Mat picture = shaded(portrait, occlusion.changes[label], occlusion.squares_a_side, largest);
    svg.text({left + portrait_side / 2.0, 8}, to_string(label), {.bold = true});
    svg.picture({left, 22}, portrait_side, data_url("image/jpeg", encode_jpeg(picture)));
    left += portrait_side + 16;
  }
  const std::string caption = fmt::format(
      "What {0} looks at. Each class's average face is shaded by how far the log-odds move when that part of "
      "a face is covered, on a grid of {1} x {1} over {2} female and {3} male faces. The deepest shade is a "
      "mean change of {4:.2f}.",
      results.main.key(), occlusion.squares_a_side, occlusion.faces.female, occlusion.faces.male, largest);
  return {{.name = "occlusion", .caption = caption, .svg = svg.document(), .is_photo = photos}};
}

}  // namespace anfe
