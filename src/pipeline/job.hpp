#pragma once

#include <span>

#include "stages.hpp"

namespace anfe {

/// One image on its way through the stages. The file is decoded only if the cache lacks something.
class Job {
 public:
  /// Reads the file, finds its faces, and takes what vectors the cache has.
  Job(Stages& stages, InputImage input);

  /// Computes the other vectors, with one call of each embedder for the whole batch.
  static void embed_missing(std::span<Job> batch);

  const ProcessedImage& result() const { return result_; }
  const Image& image();

  /// Frees the file's bytes and the pixels. `image` would read them again.
  void release();

 private:
  struct Missing {
    std::size_t embedder;
    std::size_t face;
    std::string key;
    cv::Mat crop;  ///< empty until it is needed
  };

  bool attempt(const std::function<void()>& step);
  bool has_image();
  void read();
  void detect();
  void detect_through_cache(const std::string& step, const std::function<Detection()>& find);
  void hash();
  void look_up_vectors();
  const cv::Mat& crop_for(Missing& missing);
  std::string key_of(const std::string& step) const;

  Stages& stages_;
  ProcessedImage result_;
  std::vector<Missing> missing_;
  Image given_image_;  // in place of a file
  std::string bytes_;
  std::string sha256_;
  std::optional<Image> image_;
};

}  // namespace anfe
