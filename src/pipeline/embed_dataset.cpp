#include "anfe/pipeline/embed_dataset.hpp"

#include <algorithm>

#include "anfe/base/notes.hpp"
#include "anfe/pipeline/given.hpp"
#include "anfe/pipeline/pipeline.hpp"
#include "picture_file.hpp"

namespace anfe {
namespace {

/// Where all faces are given, a detector only adds their landmarks, and the smallest will do.
const std::vector<std::string> landmark_detectors = {"yunet"};

/// The last name of the path, or the last two where that alone says nothing: "aaf/train".
std::string short_name(const fs::path& source) {
  fs::path path = source.lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  if (path.filename() == "." || path.filename() == "..") path = fs::weakly_canonical(path);
  const std::string last = lower_case(path.filename().native());
  const bool says_nothing = last == "train" || last == "val" || last == "test" || last == "manifest.csv";
  return says_nothing ? path.parent_path().filename() / path.filename() : path.filename();
}

std::vector<FaceSelection> default_selections(const std::vector<Sample>& samples) {
  if (std::ranges::none_of(samples, &Sample::subject_in_centre)) return {FaceSelection::one};
  if (std::ranges::all_of(samples, &Sample::subject_in_centre)) return {FaceSelection::central};
  return {FaceSelection::one, FaceSelection::central};
}

void add_image(const ProcessedImage& image, EmbeddedDataset& embedded, PictureFile* pictures) {
  const std::size_t row = embedded.outcomes.size();
  embedded.outcomes.push_back(image.outcome);
  if (!image.outcome.ok()) return;
  if (pictures) return pictures->put(row, image.embeddings.front().front());
  for (std::size_t e = 0; e < image.embeddings.size(); ++e) {
    const Embedding& embedding = image.embeddings[e].front();
    if (embedding.empty()) continue;  // it was on demand, and not needed
    const std::string& name = embedded.embedders[e].name;
    Matrix& matrix = embedded.matrices[name];
    if (matrix.cols() == 0) matrix.setZero(matrix.rows(), std::ssize(embedding));
    if (matrix.cols() != std::ssize(embedding)) throw Error("{} gives vectors of varying length", name);
    std::ranges::copy(embedding, matrix.row(row).begin());
  }
}

}  // namespace

void require_one_face(const PipelineOptions& options) {
  if (options.faces != FaceSelection::all) return;
  throw UsageError(
      "an image has one label, so `faces` all cannot be used here; choose from one, central, largest");
}

DatasetSettings dataset_settings(const std::vector<fs::path>& paths, const DatasetOptions& dataset_options,
                                 const std::vector<Sample>& samples, const PipelineOptions& pipeline) {
  DatasetSettings settings{
      .faces = pipeline.faces ? std::vector{*pipeline.faces} : default_selections(samples),
      .options = dataset_options,
      .gives_some_faces = std::ranges::any_of(samples, has_given_face),
      .gives_all_faces = !samples.empty() && std::ranges::all_of(samples, has_given_face)};
  for (const fs::path& path : paths) settings.names.push_back(short_name(path));
  return settings;
}

void record_split_and_fold(const DatasetOptions& options, EmbeddingSettings& settings) {
  if (!options.split.empty()) settings.split = options.split;
  if (options.fold) settings.fold = options.fold;
}

EmbeddedDataset embed_dataset(Dataset dataset, const DatasetSettings& settings,
                              const PipelineOptions& options, const Preflight& check,
                              std::span<const cv::Mat> pixels) {
  require_one_face(options);
  PipelineOptions for_dataset = options;
  for_dataset.hash_pictures = true;
  if (options.detectors.empty() && settings.gives_all_faces) for_dataset.detectors = landmark_detectors;
  const Pipeline pipeline(for_dataset);
  EmbeddedDataset embedded{
      .dataset = std::move(dataset), .embedders = pipeline.embedders(), .settings = pipeline.settings()};
  embedded.settings.datasets = settings.names;
  embedded.settings.faces = settings.faces;
  embedded.settings.given_faces = settings.gives_some_faces;
  record_split_and_fold(settings.options, embedded.settings);
  if (check) check(embedded);
  note_substitutes(embedded);

  const std::size_t count = embedded.samples().size();
  for (const EmbedderIdentity& embedder : embedded.embedders)
    embedded.matrices[embedder.name].resize(count, 0);
  embedded.outcomes.reserve(count);
  const auto pictures =
      options.pictures_on_disk ? std::make_shared<PictureFile>(options.cache_folder()) : nullptr;
  embedded.pictures = pictures;
  const auto keep = [&](const ProcessedImage& processed, const auto& /*image*/) -> Delivery {
    return [&, processed] { add_image(processed, embedded, pictures.get()); };
  };
  pipeline.run(embedded.samples(), keep, pixels);
  embedded.times = pipeline.times();
  note("{}", count_statuses(embedded.outcomes).in_words());
  note_doubtful_boxes(embedded.outcomes);
  return embedded;
}

std::vector<EmbedderIdentity> chosen_embedders(const std::vector<EmbedderIdentity>& stored,
                                               const PipelineOptions& options, const std::string& source) {
  if (!options.embedders) return stored;
  std::vector<EmbedderIdentity> chosen;
  for (const std::string& name : *options.embedders) {
    const EmbedderIdentity* found = find_named(stored, name);
    if (!found)
      throw Error("{} has no embeddings from {}, only from {}", source, name, join(names_of(stored)));
    if (!find_named(chosen, name)) chosen.push_back(*found);
  }
  return chosen;
}

void note_substitutes(const EmbeddedDataset& embedded) {
  std::vector<std::string> names;
  for (const DetectorWeights& detector : embedded.settings.detection.weights) {
    if (detector.substitute) names.push_back(detector.name);
  }
  for (const EmbedderIdentity& embedder : embedded.embedders) {
    if (embedder.substitute) names.push_back(embedder.name);
  }
  if (!names.empty()) note("using substitute weights, not the catalogue's, for {}", join(names));
}

}  // namespace anfe
