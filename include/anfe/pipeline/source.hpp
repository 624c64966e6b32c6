#pragma once

#include <memory>
#include <variant>

#include "anfe/pipeline/embed_dataset.hpp"

namespace anfe {

/// What is known of images or embeddings that are in memory. Each list is empty, or has an entry for each.
struct Annotations {
  std::vector<Label> labels;
  std::vector<std::string> persons;
};

/// The faces that a run works on.
class Source {
 public:
  /// Datasets in any known layout, folders that `anfe-embed` wrote, or folders with NAME.npy and index.csv.
  Source(std::vector<fs::path> paths, DatasetOptions options = {});
  Source(const fs::path& path, DatasetOptions options = {}) : Source(std::vector{path}, std::move(options)) {}
  Source(const std::string& path) : Source(fs::path(path)) {}
  Source(const char* path) : Source(fs::path(path)) {}

  /// Images in memory: 8-bit grey, BGR or BGRA. They are not copied.
  Source(std::vector<cv::Mat> images, const Annotations& annotations, DatasetOptions options = {});

  /// What `embed` gave.
  Source(EmbeddedDataset embedded, DatasetOptions options = {});

  /// Embeddings that were made elsewhere, one in each row. Their embedder gets the name "given".
  Source(Matrix embeddings, const Annotations& annotations, DatasetOptions options = {});

  /// For messages.
  std::string name() const;

  const DatasetOptions& options() const { return options_; }

  bool has_image_files() const { return std::holds_alternative<Paths>(content_) && !stored_settings(); }

  /// What its embeddings were made with; nothing if it holds images.
  std::optional<EmbeddingSettings> stored_settings() const;

  /// Those of its vectors if they were made elsewhere, and else none.
  std::vector<EmbedderIdentity> given_embedders() const;

  /// Its images with their digests, and all accepted. No face is looked for, and no network is loaded.
  EmbeddedDataset list_images(int jobs) const;

  friend EmbeddedDataset embed(const Source& source, const PipelineOptions& pipeline, const Preflight& check);

 private:
  struct Images {
    std::vector<Sample> samples;
    std::vector<cv::Mat> pixels;
  };
  using Paths = std::vector<fs::path>;
  using Embedded = std::shared_ptr<const EmbeddedDataset>;

  EmbeddedDataset embed_paths(const Paths& paths, const PipelineOptions& pipeline,
                              const Preflight& check) const;
  EmbeddedDataset read_vectors(const Paths& folders, const PipelineOptions& pipeline) const;
  EmbeddedDataset embed_images(const Images& images, const PipelineOptions& pipeline,
                               const Preflight& check) const;
  EmbeddedDataset choose_from(const EmbeddedDataset& all, const PipelineOptions& pipeline) const;
  void keep_embedders(EmbeddedDataset& embedded, const PipelineOptions& pipeline) const;
  Rows usable_rows(const std::vector<Sample>& samples, Omissions& omitted) const;

  std::variant<Paths, Images, Embedded> content_;
  DatasetOptions options_;
};

/// Finds and embeds one face in each image, or takes the embeddings that the source already has.
EmbeddedDataset embed(const Source& source, const PipelineOptions& pipeline = {},
                      const Preflight& check = {});

}  // namespace anfe
