#include "anfe/pipeline/hashing.hpp"

#include <cstring>
#include <mutex>
#include <opencv2/imgproc.hpp>

#include "anfe/base/digest.hpp"
#include "anfe/image/codec.hpp"
#include "anfe/image/memory.hpp"
#include "anfe/pipeline/cache.hpp"

namespace anfe {
namespace {

/// Part of the cache key. Raise it when decoding or hashing starts to give other results.
constexpr int hash_version = 4;

HashedFile hash_file(const std::string& path, Cache& cache) {
  HashedFile file;
  try {
    const std::string bytes = read_file(path, max_image_bytes);
    file.digest = sha256(bytes);
    file.bytes = bytes.size();
    const auto decode = [&] { return decode_image(bytes); };
    file.picture = within_memory([&] { return hash_through_cache(cache, file.digest, decode); });
    return file;
  } catch (const Error&) {
    return file;
  }
}

}  // namespace

PictureHash hash_picture(const Image& image) {
  PictureHash hash;
  cv::Mat grey, grid(PictureHash::side, PictureHash::side, CV_8U, hash.cells.data());
  cv::cvtColor(image.pixels, grey, cv::COLOR_BGR2GRAY);
  cv::resize(grey, grid, grid.size(), 0, 0, cv::INTER_AREA);
  return hash;
}

HashedPicture hash_through_cache(Cache& cache, const std::string& sha256,
                                 const std::function<Image()>& image) {
  const std::string key = fmt::format("{} hash {}", sha256.substr(0, 32), hash_version);
  HashedPicture picture;
  if (const auto kept = cache.get(key); kept && kept->size() == sizeof picture) {
    std::memcpy(&picture, kept->data(), sizeof picture);
    return picture;
  }
  const Image decoded = image();
  picture = {hash_picture(decoded), static_cast<std::uint64_t>(decoded.size.area())};
  cache.put(key, {reinterpret_cast<const char*>(&picture), sizeof picture});
  return picture;
}

std::vector<HashedFile> hash_files(const std::vector<Sample>& samples, const PipelineOptions& options) {
  Cache cache(options.cache_folder(), options.cache_limit);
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

DisjointSets find_copies(const std::vector<HashedFile>& files) {
  std::vector<std::optional<PictureHash>> hashes(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (files[i].picture) hashes[i] = files[i].picture->hash;
  }
  return find_copies(hashes);
}

}  // namespace anfe
