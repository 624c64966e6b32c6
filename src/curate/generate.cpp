#include "anfe/curate/generate.hpp"

#include <cmath>
#include <numbers>
#include <opencv2/core.hpp>

#include "anfe/base/digest.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/base/progress.hpp"
#include "anfe/base/random.hpp"
#include "anfe/image/codec.hpp"
#include "anfe/weights/store.hpp"

namespace anfe {
namespace {

constexpr int latent_size = 512, min_side = 4, jpeg_quality = 95;

/// By Box and Muller's method, since `std::normal_distribution` differs between compilers.
Tensor latent_for(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Tensor latent{{1, latent_size}, std::vector<float>(latent_size)};
  for (float& value : latent.values) {
    const double radius = std::sqrt(-2 * std::log(1 - uniform(random, 0, 1)));
    value = radius * std::cos(uniform(random, 0, 2 * std::numbers::pi));
  }
  return latent;
}

cv::Mat draw_face(const Network& network, std::uint64_t seed) {
  std::vector<float> values = std::move(network.run(latent_for(seed)).front());
  const int side = cvRound(std::sqrt(values.size() / 3.0));
  if (side < min_side || 3L * side * side != std::ssize(values))
    throw Error("{}: its output has {} values, which is not a square RGB picture", network.source(),
                values.size());
  cv::Mat blue_first[3], picture;
  for (int c = 0; c < 3; ++c)
    cv::Mat(side, side, CV_32F, &values[c * side * side]).convertTo(blue_first[2 - c], CV_8U, 127.5, 127.5);
  cv::merge(blue_first, 3, picture);
  return picture;
}

}  // namespace

std::vector<fs::path> generate_faces(const fs::path& folder, const GenerateOptions& options) {
  const EngineOptions engine{.device = options.device, .threads = options.jobs};
  check_engine(engine);
  std::string onnx = WeightsFile{options.network}.read();
  const std::string digest = short_digest(onnx);
  const Network network(std::move(onnx), options.network, {1, latent_size}, engine);

  std::vector<fs::path> files;
  std::size_t kept = 0;
  Progress progress("faces", options.count);
  run_in_order(options.jobs, [&]() -> Task {
    if (files.size() == options.count) return {};
    const std::uint64_t seed = options.seed + files.size();
    const fs::path file = files.emplace_back(folder / fmt::format("{:.8}-{:07}.jpg", digest, seed));
    return [&, seed, file]() -> Delivery {
      const bool exists = fs::exists(file);
      if (!exists) write_file(file, encode_jpeg(draw_face(network, seed), jpeg_quality));
      return [&, exists] {
        kept += exists;
        progress.advance();
      };
    };
  });
  if (kept > 0) note("kept {} from an earlier run", count_of(kept, "face"));
  return files;
}

}  // namespace anfe
