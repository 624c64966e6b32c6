#include "anfe/pipeline/embedded_dataset.hpp"

#include <algorithm>

#include "anfe/base/console.hpp"

namespace anfe {
namespace {

/// The last two names of the path: "aaf/train".
std::string short_name(const fs::path& source) {
  fs::path path = source.lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  if (path.filename() == "." || path.filename() == "..") path = fs::weakly_canonical(path);
  const std::string last = lower_case(path.filename().native());
  const bool names_a_part = last == "train" || last == "val" || last == "test" || last == "manifest.csv";
  return names_a_part ? path.parent_path().filename() / path.filename() : path.filename();
}

std::string face_rules_of(const std::vector<Sample>& samples) {
  const auto central = static_cast<std::size_t>(std::ranges::count_if(samples, &Sample::subject_in_centre));
  return central == 0 ? "one" : central == samples.size() ? "central" : "one or central";
}

}  // namespace

Rows EmbeddedDataset::accepted() const {
  Rows rows = all_rows(outcomes.size());
  std::erase_if(rows, [&](std::size_t row) { return !outcomes[row].ok(); });
  return rows;
}

std::vector<Rows> EmbeddedDataset::units(const Rows& rows) const {
  std::vector<std::optional<PictureHash>> hashes;
  hashes.reserve(rows.size());
  for (const std::size_t row : rows) hashes.push_back(outcomes[row].picture);
  DisjointSets copies = find_copies(hashes);
  copies.join_by([&](std::size_t i) { return outcomes[rows[i]].digest; });  // stored vectors may lack hashes
  return find_units(samples(), rows, std::move(copies));
}

std::vector<int> EmbeddedDataset::draw_folds(const Rows& rows, int count, std::uint64_t seed) const {
  return assign_folds(samples(), rows, units(rows), count, seed);
}

Vectors select_vectors(const Matrices& matrices, const std::string& embedders, Rows rows) {
  Vectors chosen{.rows = std::move(rows)};
  for (const std::string& name : parts_of(embedders)) chosen.parts.push_back(&matrices.at(name));
  return chosen;
}

std::vector<std::string> parts_of(const std::string& embedders) {
  const auto parts = split(embedders, "+");
  return {parts.begin(), parts.end()};
}

std::vector<std::string> distinct_parts(const std::vector<std::string>& list) {
  return distinct_names(parts_of(join(list, "+")));
}

bool has_all_parts(const std::vector<std::string>& names, const std::string& embedders) {
  return std::ranges::all_of(parts_of(embedders),
                             [&](const std::string& part) { return std::ranges::count(names, part) > 0; });
}

Json dataset_settings(const std::vector<fs::path>& sources, const DatasetOptions& parts,
                      const std::vector<Sample>& samples, const PipelineOptions& options) {
  Json settings = {{"datasets", Json::array()}};
  for (const fs::path& source : sources) settings["datasets"].push_back(short_name(source));
  settings["faces"] = options.faces ? name_in(face_rule_names, *options.faces) : face_rules_of(samples);
  add_parts(settings, parts);
  return settings;
}

void add_parts(Json& settings, const DatasetOptions& parts) {
  if (!parts.split.empty()) settings["split"] = parts.split;
  if (parts.fold) settings["fold"] = *parts.fold;
}

void note_stored(const EmbeddedDataset& embedded, const std::vector<fs::path>& folders) {
  note_samples(describe(folders), "embeddings", embedded.samples());
  if (const std::string omitted = embedded.dataset.omitted.in_words(); !omitted.empty())
    note("{}: left out {}", describe(folders), omitted);
  const auto lacks_hash = [](const Outcome& outcome) { return outcome.ok() && !outcome.picture; };
  if (std::ranges::any_of(embedded.outcomes, lacks_hash)) {
    note(
        "{}: some or all pictures have no hashes, so their resized or mirrored copies are not found; run "
        "anfe-embed again to add them",
        describe(folders));
  }
}

void note_substitutes(const EmbeddedDataset& embedded) {
  std::vector<std::string> names;
  for (const auto& [name, weights] : embedded.settings.at("detector_weights").items()) {
    if (weights.at("substitute")) names.push_back(name);
  }
  for (const EmbedderIdentity& embedder : embedded.embedders) {
    if (embedder.substitute) names.push_back(embedder.name);
  }
  if (!names.empty()) note("using substitute weights, not the catalogue's, for {}", join(names));
}

void require_one_face(const PipelineOptions& options) {
  if (options.faces != FaceRule::all) return;
  throw UsageError(
      "an image has one label, so --faces all cannot be used here; choose from one, central, largest");
}

EmbeddedDataset embed_dataset(Dataset dataset, const Json& settings, const PipelineOptions& options,
                              const Preflight& check) {
  require_one_face(options);
  PipelineOptions with_hashes = options;
  with_hashes.hash_pictures = true;
  Pipeline pipeline(with_hashes);
  EmbeddedDataset embedded{
      .dataset = std::move(dataset), .embedders = pipeline.embedders(), .settings = pipeline.settings()};
  embedded.settings.update(settings);
  if (check) check(embedded);
  note_substitutes(embedded);

  const std::size_t count = embedded.samples().size();
  for (const EmbedderIdentity& embedder : embedded.embedders)
    embedded.matrices[embedder.name].resize(count, 0);
  embedded.outcomes.reserve(count);
  pipeline.run(embedded.samples(), [&](const ProcessedImage& processed, const auto& /*image*/) -> Delivery {
    return [&, result = processed] {
      for (std::size_t e = 0; result.outcome.ok() && e < result.embeddings.size(); ++e) {
        const Embedding& vector = result.embeddings[e].front();
        if (vector.empty()) continue;  // it was on demand, and not needed
        Matrix& matrix = embedded.matrices[embedded.embedders[e].name];
        if (matrix.cols() == 0) matrix.setZero(count, std::ssize(vector));
        if (matrix.cols() != std::ssize(vector))
          throw Error("{} gives vectors of varying length", embedded.embedders[e].name);
        std::ranges::copy(vector, matrix.row(embedded.outcomes.size()).begin());
      }
      embedded.outcomes.push_back(result.outcome);
    };
  });
  embedded.times = pipeline.times();
  note("{}", count_statuses(embedded.outcomes).in_words());
  return embedded;
}

}  // namespace anfe
