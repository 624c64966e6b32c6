#include "anfe/curate/image_hash.hpp"

#include <algorithm>
#include <cstring>
#include <mutex>
#include <opencv2/imgproc.hpp>

#include "anfe/base/digest.hpp"
#include "anfe/image/codec.hpp"
#include "anfe/pipeline/cache.hpp"

namespace anfe {
namespace {

/// Part of the cache key. Raise it when decoding or hashing starts to give other results.
constexpr int hash_version = 3;

constexpr int frequencies = 16;
constexpr int side = 4 * frequencies;

/// Both take `side` x `side` grey pixels.
HashBits bits_of(const cv::Mat& grey) {
  cv::Mat spectrum;
  cv::dct(cv::Mat_<float>(grey), spectrum);
  const cv::Mat_<float> lowest = spectrum(cv::Rect(0, 0, frequencies, frequencies));
  const std::vector<float> values(lowest.begin(), lowest.end());
  std::vector<float> sorted = values;
  std::ranges::sort(sorted);
  HashBits bits{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] >= sorted[values.size() / 2]) bits[i / 64] |= std::uint64_t{1} << (i % 64);
  }
  return bits;
}

Patches patches_of(const cv::Mat& grey) {
  cv::Mat_<std::uint8_t> small;
  cv::resize(grey, small, {32, 32}, 0, 0, cv::INTER_AREA);
  Patches patches{};
  for (int y = 0; y < small.rows; ++y) {
    for (int x = 0; x < small.cols; ++x) patches[y / 4 * 8 + x / 4][y % 4 * 4 + x % 4] = small(y, x);
  }
  return patches;
}

struct CacheEntry {
  ImageHash hash;
  std::uint64_t pixels = 0;
};

CacheEntry hash_content(const std::string& bytes, const std::string& digest, Cache& cache) {
  const std::string key = fmt::format("{} hash {}", digest.substr(0, 32), hash_version);
  CacheEntry entry;
  if (const auto kept = cache.get(key); kept && kept->size() == sizeof entry) {
    std::memcpy(&entry, kept->data(), sizeof entry);
    return entry;
  }
  const Image image = decode_image(bytes);
  entry = {hash_image(image), static_cast<std::uint64_t>(image.size.area())};
  cache.put(key, {reinterpret_cast<const char*>(&entry), sizeof entry});
  return entry;
}

HashedFile hash_file(const std::string& path, Cache& cache) {
  HashedFile file;
  try {
    const std::string bytes = read_file(path, max_image_bytes);
    file.digest = sha256(bytes);
    file.bytes = bytes.size();
    const CacheEntry entry = hash_content(bytes, file.digest, cache);
    file.hash = entry.hash;
    file.pixels = entry.pixels;
    return file;
  } catch (const Error&) {
    return file;
  }
}

}  // namespace

ImageHash hash_image(const Image& image) {
  cv::Mat grey, small;
  cv::cvtColor(image.pixels, grey, cv::COLOR_BGR2GRAY);
  const bool shrinks = std::min(grey.cols, grey.rows) >= side;
  cv::resize(grey, small, {side, side}, 0, 0, shrinks ? cv::INTER_AREA : cv::INTER_LINEAR);
  return {bits_of(small), patches_of(small)};
}

std::vector<HashedFile> hash_files(const std::vector<Sample>& samples, const PipelineOptions& options) {
  cv::setNumThreads(0);  // images run in parallel instead
  Cache cache(options.cache_folder());
  Progress progress("hashes", samples.size());
  std::mutex progress_mutex;
  std::vector<HashedFile> files(samples.size());
  parallel_for(samples.size(), options.jobs, [&](std::size_t i) {
    files[i] = hash_file(samples[i].path, cache);
    const std::scoped_lock lock(progress_mutex);
    progress.advance();
  });
  return files;
}

}  // namespace anfe
