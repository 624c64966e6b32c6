#include "job.hpp"

#include "anfe/base/digest.hpp"
#include "anfe/image/codec.hpp"
#include "anfe/image/memory.hpp"
#include "anfe/pipeline/given.hpp"
#include "anfe/pipeline/hashing.hpp"
#include "packing.hpp"

namespace anfe {

namespace {

std::string sha256_of_image(const Image& image) {
  const cv::Mat& pixels = image.pixels;
  Sha256 hash;
  hash.add(fmt::format("{} x {} for {} x {}", pixels.cols, pixels.rows, image.size.width, image.size.height));
  for (int row = 0; row < pixels.rows; ++row)
    hash.add({pixels.ptr<char>(row), pixels.cols * pixels.elemSize()});
  return hash.finish();
}

}  // namespace

Job::Job(Stages& stages, InputImage input)
    : stages_(stages), result_{.sample = std::move(input.sample)}, given_image_(std::move(input.image)) {
  if (!attempt([&] { read(); })) return;
  if (input.face) {
    result_.outcome.detection.faces = {*input.face};
  } else {
    detect();
  }
  if (stages.options.hash_pictures) hash();
  if (!stages.options.needs_embeddings || stages.options.needs_embeddings(result_)) look_up_vectors();
  if (stages.options.batch == 1) return;
  if (!missing_.empty() && has_image()) {
    for (Missing& missing : missing_) crop_for(missing);
  }
  release();  // a batch holds only the crops
}

void Job::embed_missing(std::span<Job> batch) {
  Stages& stages = batch.front().stages_;
  for (std::size_t e = 0; e < stages.embedders.size(); ++e) {
    const bool on_demand = stages.is_on_demand(e);
    std::vector<cv::Mat> crops;
    std::vector<std::pair<const std::string*, Embedding*>> targets;  // a cache key, and a place in a result
    for (Job& job : batch) {
      for (Missing& missing : job.missing_) {
        if (missing.embedder != e) continue;
        if (on_demand && !stages.options.on_demand.is_needed(job.result_, missing.face)) continue;
        if (missing.crop.empty() && !job.has_image()) break;
        crops.push_back(job.crop_for(missing));
        targets.emplace_back(&missing.key, &job.result_.embeddings[e][missing.face]);
      }
    }
    if (crops.empty()) continue;
    const Stopwatch watch;
    std::vector<Embedding> embeddings = stages.embedders[e]->embed(crops);
    stages.add_time(stages.embedders[e]->identity().name, crops.size(), watch);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (!stages.options.pictures_on_disk) stages.cache.put(*targets[i].first, pack(embeddings[i]));
      *targets[i].second = std::move(embeddings[i]);
    }
  }
}

const Image& Job::image() {
  if (!given_image_.pixels.empty()) return given_image_;
  if (image_) return *image_;
  if (bytes_.empty()) bytes_ = read_file(result_.sample.path, max_image_bytes);
  const Stopwatch watch;
  image_ = decode_image(bytes_);
  stages_.add_time("decode", 1, watch);
  return *image_;
}

void Job::release() {
  std::string().swap(bytes_);
  image_.reset();
}

/// A file that cannot be read or decoded is a result, and the run goes on.
bool Job::attempt(const std::function<void()>& step) try {
  within_memory(step);
  return true;
} catch (const Error& error) {
  std::string_view reason = error.what();
  if (reason.starts_with(result_.sample.path + ": ")) reason.remove_prefix(result_.sample.path.size() + 2);
  result_.outcome.detection = {dynamic_cast<const TooLarge*>(&error) ? Status::too_large : Status::unreadable,
                               std::string(reason)};
  return false;
}

/// The faces may come from the cache, and the image then fail to fit in memory. It loses them.
bool Job::has_image() {
  if (attempt([&] { image(); })) return true;
  missing_.clear();
  result_.embeddings.assign(stages_.embedders.size(), {});
  return false;
}

void Job::read() {
  const Stopwatch watch;
  const bool is_file = given_image_.pixels.empty();
  if (is_file) bytes_ = read_file(result_.sample.path, max_image_bytes);
  sha256_ = is_file ? sha256(bytes_) : sha256_of_image(given_image_);
  result_.outcome.digest = sha256_.substr(0, 16);
  stages_.add_time("read", 1, watch);
}

void Job::detect() {
  const Sample& sample = result_.sample;
  if (has_given_face(sample)) {
    const double min_size = stages_.options.min_size.value_or(0);  // a benchmark wants all its faces scored
    return detect_through_cache(
        fmt::format("given {} from {}", sample.cell(given_face_column), min_size), [&] {
          return stages_.finder.take_given(image(), given_face_in(image().size, sample).value(), min_size);
        });
  }
  const FaceSelection selection =
      stages_.options.faces.value_or(sample.subject_in_centre ? FaceSelection::central : FaceSelection::one);
  detect_through_cache(name_in(face_selection_names, selection),
                       [&] { return stages_.finder.find(image(), selection); });
}

void Job::detect_through_cache(const std::string& step, const std::function<Detection()>& find) {
  const std::string key = key_of(stages_.finder_key + step);
  if (const auto kept = stages_.cache.get(key)) {
    result_.outcome.detection = unpack_detection(*kept);
  } else if (attempt([&] { image(); })) {
    const Stopwatch watch;
    result_.outcome.detection = find();
    stages_.add_time("detect", 1, watch);
    if (result_.outcome.detection.status != Status::too_large)
      stages_.cache.put(key, pack(result_.outcome.detection));
  }
}

void Job::hash() {
  Outcome& outcome = result_.outcome;
  if (outcome.detection.status == Status::unreadable || outcome.detection.status == Status::too_large) return;
  attempt(
      [&] { outcome.picture = hash_through_cache(stages_.cache, sha256_, [&] { return image(); }).hash; });
}

void Job::look_up_vectors() {
  const std::vector<Face>& faces = result_.outcome.detection.faces;
  result_.embeddings.assign(stages_.embedders.size(), std::vector<Embedding>(faces.size()));
  for (std::size_t e = 0; e < stages_.embedders.size(); ++e) {
    for (std::size_t f = 0; f < faces.size(); ++f) {
      std::string key = key_of(stages_.embedder_keys[e] + pack(faces[f]));
      if (const auto kept = stages_.cache.get(key)) {
        result_.embeddings[e][f] = unpack_floats(*kept);
      } else {
        missing_.push_back({e, f, std::move(key)});
      }
    }
  }
}

const cv::Mat& Job::crop_for(Missing& missing) {
  if (!missing.crop.empty()) return missing.crop;
  stages_.load_embedders();
  const Image& pixels = image();
  const Stopwatch watch;
  missing.crop =
      stages_.embedders[missing.embedder]->crop(pixels, result_.outcome.detection.faces[missing.face]);
  stages_.add_time("align", 1, watch);
  return missing.crop;
}

std::string Job::key_of(const std::string& step) const { return sha256_.substr(0, 32) + short_digest(step); }

}  // namespace anfe
