#include "anfe/pipeline/source.hpp"

#include "anfe/base/digest.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/dataset/class_names.hpp"
#include "anfe/dataset/marks.hpp"
#include "anfe/dataset/persons.hpp"
#include "anfe/dataset/vector_index.hpp"
#include "anfe/image/codec.hpp"
#include "anfe/pipeline/embedding_folder.hpp"
#include "anfe/pipeline/given_vectors.hpp"

namespace anfe {
namespace {

/// Each is named by `noun` and its position: "image 3".
std::vector<Sample> samples_of(std::size_t count, const std::string& noun, const Annotations& annotations) {
  const auto check_length = [&](std::size_t length, const char* what) {
    if (length != 0 && length != count)
      throw UsageError("there are {}, but {}", count_of(count, noun), count_of(length, what));
  };
  check_length(annotations.labels.size(), "label");
  check_length(annotations.persons.size(), "person");
  std::vector<Sample> samples(count);
  for (std::size_t row = 0; row < count; ++row) {
    samples[row].path = fmt::format("{} {}", noun, row);
    if (!annotations.labels.empty()) samples[row].label = annotations.labels[row];
    if (!annotations.persons.empty()) samples[row].person = annotations.persons[row];
  }
  return samples;
}

/// Empty if the file cannot be read.
std::string digest_of_file(const fs::path& path) try {
  return short_digest(read_file(path, max_image_bytes));
} catch (const Error&) {
  return "";
}

EmbeddedDataset from_array(Matrix embeddings, const Annotations& annotations) {
  if (embeddings.size() == 0) throw Error("there are no embeddings");
  for (Eigen::Index row = 0; row < embeddings.rows(); ++row) {
    if (!embeddings.row(row).allFinite())
      throw Error("row {} of the embeddings holds a value that is not finite", row);
  }
  std::vector<Sample> samples = samples_of(embeddings.rows(), "row", annotations);
  Matrices matrices;
  matrices["given"] = std::move(embeddings);
  return as_embedded(std::move(samples), std::move(matrices));
}

/// A shard that is not complete lacks its description too.
bool holds_given_vectors(const fs::path& path) {
  return is_vector_folder(path) && !is_embedding_folder(path);
}

void refuse_face_options(const PipelineOptions& pipeline, const std::string& source) {
  if (pipeline.detectors.empty() && !pipeline.faces && !pipeline.alignment && !pipeline.min_score &&
      !pipeline.min_size && pipeline.check_faces && pipeline.precision == Precision::fp32)
    return;
  throw UsageError(
      "{}: these vectors were made elsewhere, so no option or recipe can choose how their faces are found "
      "and embedded; leave out `detector`, `align` and the like",
      source);
}

}  // namespace

Source::Source(std::vector<fs::path> paths, DatasetOptions options) : options_(std::move(options)) {
  if (paths.empty()) throw UsageError("no dataset is given");
  content_ = std::move(paths);
}

Source::Source(std::vector<cv::Mat> images, const Annotations& annotations, DatasetOptions options)
    : options_(std::move(options)) {
  std::vector<Sample> samples = samples_of(images.size(), "image", annotations);
  assign_numbering(samples);
  for (std::size_t row = 0; row < images.size(); ++row)
    with_context(samples[row].path, [&] { check_pixels(images[row]); });
  content_ = Images{std::move(samples), std::move(images)};
}

Source::Source(EmbeddedDataset embedded, DatasetOptions options) : options_(std::move(options)) {
  const LabelReader label_of(options_.labels);
  for (Sample& sample : embedded.dataset.samples) label_of.complete(sample);
  content_ = std::make_shared<const EmbeddedDataset>(std::move(embedded));
}

Source::Source(Matrix embeddings, const Annotations& annotations, DatasetOptions options)
    : Source(from_array(std::move(embeddings), annotations), std::move(options)) {}

std::string Source::name() const {
  if (const auto* paths = std::get_if<Paths>(&content_)) return describe(*paths);
  return std::holds_alternative<Images>(content_) ? "the given images" : "the given embeddings";
}

std::optional<EmbeddingSettings> Source::stored_settings() const {
  if (const auto* embedded = std::get_if<Embedded>(&content_)) return (*embedded)->settings;
  const auto* paths = std::get_if<Paths>(&content_);
  if (paths && is_embedding_folder(paths->front())) return settings_of_embedding_folder(paths->front());
  if (paths && holds_given_vectors(paths->front())) return EmbeddingSettings();
  return std::nullopt;
}

std::vector<EmbedderIdentity> Source::given_embedders() const {
  const auto* embedded = std::get_if<Embedded>(&content_);
  if (embedded && std::ranges::any_of((*embedded)->embedders, is_given)) return (*embedded)->embedders;
  const auto* paths = std::get_if<Paths>(&content_);
  if (paths && holds_given_vectors(paths->front())) return embedders_of_vector_folder(paths->front());
  return {};
}

EmbeddedDataset Source::list_images(int jobs) const {
  EmbeddedDataset listed;
  if (stored_settings()) {
    listed = embed(*this, {.embedders = std::vector<std::string>()});
  } else if (const auto* paths = std::get_if<Paths>(&content_)) {
    listed.dataset = load_dataset(*paths, options_);
    listed.settings.datasets = dataset_settings(*paths, options_, {}, {}).names;
    record_split_and_fold(options_, listed.settings);
    listed.outcomes.resize(listed.samples().size());
    parallel_for(listed.outcomes.size(), jobs, [&](std::size_t row) {
      listed.outcomes[row].digest = digest_of_file(listed.samples()[row].path);
    });
  } else {
    throw UsageError("images in memory have no paths by which to match another tool's answers");
  }
  for (Outcome& outcome : listed.outcomes) outcome.detection = {};
  return listed;
}

Rows Source::usable_rows(const std::vector<Sample>& samples, Omissions& omitted) const {
  check_split_and_fold(samples, options_, name());
  Rows rows = all_rows(samples.size());
  std::erase_if(rows, [&](std::size_t row) { return !is_selected(samples[row], options_); });
  if (!options_.keep_set_aside)
    omitted.set_aside += std::erase_if(rows, [&](std::size_t row) { return is_set_aside(samples[row]); });
  if (!options_.keep_unlabelled)
    omitted.unknown_labels +=
        std::erase_if(rows, [&](std::size_t row) { return samples[row].label == Label::unknown; });
  return rows;
}

EmbeddedDataset Source::embed_paths(const Paths& paths, const PipelineOptions& pipeline,
                                    const Preflight& check) const {
  if (std::ranges::any_of(paths, holds_given_vectors)) {
    EmbeddedDataset embedded = read_vectors(paths, pipeline);
    if (check) check(embedded);
    return embedded;
  }
  if (std::ranges::none_of(paths, is_embedding_folder)) {
    Dataset dataset = load_dataset(paths, options_);
    const DatasetSettings settings = dataset_settings(paths, options_, dataset.samples, pipeline);
    return embed_dataset(std::move(dataset), settings, pipeline, check);
  }
  if (!std::ranges::all_of(paths, is_embedding_folder))
    throw UsageError("give either datasets of images or folders of embeddings, not both");
  EmbeddedDataset embedded = read_embedding_folders(paths, options_, pipeline);
  if (check) check(embedded);
  note_substitutes(embedded);
  return embedded;
}

EmbeddedDataset Source::read_vectors(const Paths& folders, const PipelineOptions& pipeline) const {
  if (!std::ranges::all_of(folders, holds_given_vectors))
    throw UsageError(
        "vectors that were made elsewhere cannot be joined with images or with ANFE's embeddings");
  refuse_face_options(pipeline, name());
  EmbeddedDataset embedded = read_vector_folders(folders, options_, pipeline);
  const Rows rows = usable_rows(embedded.samples(), embedded.dataset.omitted);
  if (rows.size() < embedded.samples().size()) embedded = embedded.subset(rows);
  keep_embedders(embedded, pipeline);
  record_split_and_fold(options_, embedded.settings);

  if (const std::string omitted = embedded.dataset.omitted.in_words(); !omitted.empty())
    note("{}: left out {}", name(), omitted);
  if (const std::size_t blank = embedded.skipped().size(); blank > 0)
    note("{}: skipped {} of zeros, as no_face", name(), count_of(blank, "row"));
  for (const EmbedderIdentity& embedder : embedded.embedders) {
    if (embedder.substitute) note("{0}.npy is not taken for ANFE's own {0}, and is marked *", embedder.name);
  }
  return embedded;
}

EmbeddedDataset Source::embed_images(const Images& images, const PipelineOptions& pipeline,
                                     const Preflight& check) const {
  Dataset dataset;
  std::vector<cv::Mat> pixels;
  for (const std::size_t row : usable_rows(images.samples, dataset.omitted)) {
    dataset.samples.push_back(images.samples[row]);
    pixels.push_back(images.pixels[row]);
  }
  const DatasetSettings settings = dataset_settings({}, options_, dataset.samples, pipeline);
  return embed_dataset(std::move(dataset), settings, pipeline, check, pixels);
}

EmbeddedDataset Source::choose_from(const EmbeddedDataset& all, const PipelineOptions& pipeline) const {
  check_options_agree(all.settings, pipeline);
  Omissions omitted;
  EmbeddedDataset chosen = all.subset(usable_rows(all.samples(), omitted));
  chosen.dataset.omitted += omitted;
  keep_embedders(chosen, pipeline);
  record_split_and_fold(options_, chosen.settings);
  return chosen;
}

void Source::keep_embedders(EmbeddedDataset& embedded, const PipelineOptions& pipeline) const {
  embedded.embedders = chosen_embedders(embedded.embedders, pipeline, name());
  std::erase_if(embedded.matrices,
                [&](const auto& matrix) { return !find_named(embedded.embedders, matrix.first); });
}

EmbeddedDataset embed(const Source& source, const PipelineOptions& pipeline, const Preflight& check) {
  check_options(pipeline);
  if (const auto* paths = std::get_if<Source::Paths>(&source.content_))
    return source.embed_paths(*paths, pipeline, check);
  if (const auto* images = std::get_if<Source::Images>(&source.content_))
    return source.embed_images(*images, pipeline, check);
  EmbeddedDataset embedded = source.choose_from(*std::get<Source::Embedded>(source.content_), pipeline);
  if (check) check(embedded);
  return embedded;
}

}  // namespace anfe
