#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_set>

#include "anfe/base/digest.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/base/walk.hpp"
#include "anfe/dataset/class_names.hpp"
#include "anfe/dataset/given_face.hpp"
#include "anfe/dataset/persons.hpp"
#include "anfe/pipeline/npy.hpp"
#include "anfe/weights/hub_name.hpp"
#include "embedding_description.hpp"
#include "embedding_index.hpp"

namespace anfe {
namespace {

struct StoredShard : EmbeddingDescription {
  fs::path folder;
  std::string dataset;  ///< equal for the shards of one dataset
};

bool is_shard_folder(const fs::path& folder) {
  const std::string name = (folder / "").parent_path().filename();
  return name.starts_with("shard-") && name.find("-of-") != std::string::npos && fs::is_directory(folder) &&
         (fs::exists(folder / description_file) || find_images(folder).empty());
}

std::vector<fs::path> shard_folders(const fs::path& folder) {
  if (!fs::is_directory(folder)) return {};
  std::vector<fs::path> found;
  if (fs::exists(folder / description_file) || is_shard_folder(folder)) found.push_back(folder);
  for (const fs::directory_entry& entry : list_folder(folder)) {
    if (is_shard_folder(entry.path())) found.push_back(entry.path());
  }
  return found;
}

/// The first release recorded only the images' names, which datasets often share. There a whole folder is
/// told by its arrays, and a shard by its sources' last names.
std::string dataset_key(const EmbeddingDescription& description) {
  std::string key = description.dataset_digest;
  if (!description.content_digest.empty()) return key + description.content_digest;
  if (description.shard.count == 1) return key + fmt::to_string(description.array_digests);
  const EmbeddingSettings& settings = description.settings;
  for (const fs::path source : settings.datasets) key += "/" + source.filename().native();
  return fmt::format("{} {} {}", key, settings.split, settings.fold.value_or(-1));
}

StoredShard open_shard(const fs::path& folder) {
  if (!fs::exists(folder / description_file))
    throw Error("{} is not complete; run anfe-embed for that shard again", folder);
  const EmbeddingDescription description = read_description(folder);
  return {description, folder, dataset_key(description)};
}

/// The first setting in which two shards differ and must not; empty if there is none.
std::string difference(const StoredShard& a, const StoredShard& b) {
  if (a.embedders != b.embedders) return "embedders";
  EmbeddingSettings other = b.settings;
  other.datasets = a.settings.datasets;
  if (a.dataset != b.dataset) {
    other.faces = a.settings.faces;
    other.split = a.settings.split;
    other.fold = a.settings.fold;
    other.given_faces = a.settings.given_faces;
  }
  return first_difference(a.settings, other);
}

void check_complete(const std::vector<StoredShard>& set) {
  const std::size_t count = set.front().shard.count;
  std::vector<const StoredShard*> by_index(count);
  for (const StoredShard& stored : set) {
    if (stored.shard.count != count)
      throw Error("{} and {} divide the dataset differently", set.front().folder, stored.folder);
    if (const StoredShard* earlier = std::exchange(by_index[stored.shard.index], &stored)) {
      throw Error("shard {}/{} is repeated: {} and {}", stored.shard.index, count, earlier->folder,
                  stored.folder);
    }
  }
  std::vector<std::string> missing;
  for (std::size_t i = 0; i < count && missing.size() < 20; ++i) {
    if (!by_index[i]) missing.push_back(fmt::format("{}/{}", i, count));
  }
  if (!missing.empty()) {
    throw Error("{}: missing, or made from another list of images: shard {}",
                set.front().folder.parent_path(), join(missing));
  }
}

/// The shards of each dataset, in the order in which the datasets were given.
std::vector<std::vector<StoredShard>> open_sets(const std::vector<fs::path>& folders) {
  std::vector<std::vector<StoredShard>> sets;
  for (const fs::path& given : folders) {
    for (const fs::path& folder : shard_folders(given)) {
      StoredShard stored = open_shard(folder);
      if (const std::string key = sets.empty() ? "" : difference(sets[0][0], stored); !key.empty()) {
        throw Error("{} and {} do not match: they were made with different {}", sets[0][0].folder, folder,
                    key);
      }
      auto set = std::ranges::find_if(sets, [&](const auto& s) { return s[0].dataset == stored.dataset; });
      (set == sets.end() ? sets.emplace_back() : *set).push_back(std::move(stored));
    }
  }
  std::ranges::for_each(sets, check_complete);
  return sets;
}

/// Puts a shard's images in their places from `offset` on, and gives the place of each row of its arrays.
Rows read_tables(const StoredShard& stored, std::size_t offset, EmbeddedDataset& embedded) {
  Rows places;
  std::size_t listed = 0;
  const auto mismatch = [&] {
    return Error("{}: {} and {} do not list this shard's images, each once", stored.folder, index_file,
                 skipped_file);
  };
  for (const char* file : {index_file, skipped_file}) {
    read_index(stored.folder / file, [&](IndexEntry&& entry) {
      const std::size_t place = offset + entry.dataset_row;
      if (entry.dataset_row >= stored.dataset_images || entry.row >= stored.dataset_images ||
          entry.dataset_row % stored.shard.count != stored.shard.index ||
          !embedded.dataset.samples[place].path.empty()) {
        throw mismatch();
      }
      if (entry.outcome.ok()) {
        places.resize(std::max(places.size(), entry.row + 1), SIZE_MAX);
        if (std::exchange(places[entry.row], place) != SIZE_MAX) throw mismatch();
      }
      embedded.dataset.samples[place] = std::move(entry.sample);
      embedded.outcomes[place] = std::move(entry.outcome);
      ++listed;
    });
  }
  const std::size_t expected =
      (stored.dataset_images + stored.shard.count - 1 - stored.shard.index) / stored.shard.count;
  if (listed != expected || std::ranges::count(places, SIZE_MAX) > 0) throw mismatch();
  return places;
}

/// `places` that are SIZE_MAX are passed over.
void read_vectors(const StoredShard& stored, const std::string& name, const Rows& places, Matrix& matrix) {
  const fs::path path = stored.folder / (name_for_files(name) + ".npy");
  NpyReader reader(path);
  const auto columns = static_cast<Eigen::Index>(reader.header().columns);
  if (matrix.cols() == 0) matrix.setZero(matrix.rows(), columns);
  if (reader.header().rows != places.size() || (!places.empty() && columns != matrix.cols()) ||
      !stored.array_digests.contains(name) || stored.array_digests.at(name) != sha256_of_file(path)) {
    throw Error("{}: damaged, or not the file that {} describes", path, description_file);
  }
  std::vector<float> unused(columns);
  for (const std::size_t place : places)
    reader.read_row(place == SIZE_MAX ? unused.data() : matrix.row(place).data());
}

/// The index keeps the class names that anfe-embed was not told the meaning of.
void complete_labels(std::vector<Sample>& samples, const DatasetOptions& options, const std::string& source) {
  const LabelReader label_of(options.labels);
  for (Sample& sample : samples) label_of.complete(sample);
  if (const std::string advice = advice_on_class_names(samples); !advice.empty())
    note("{}: {}", source, advice);
}

/// Keeps the images that `dataset_options` ask for, each once, and gives each old place its new one or
/// SIZE_MAX.
Rows keep_selected(EmbeddedDataset& embedded, const DatasetOptions& dataset_options) {
  std::vector<Sample>& samples = embedded.dataset.samples;
  Rows moved(samples.size(), SIZE_MAX);
  std::unordered_set<std::string> seen;
  const fs::path here = fs::current_path();
  std::size_t kept = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (!is_selected(samples[i], dataset_options)) continue;
    if (samples[i].label == Label::unknown && !dataset_options.keep_unlabelled) {
      ++embedded.dataset.omitted.unknown_labels;
      continue;
    }
    const fs::path path = (here / samples[i].path).lexically_normal();
    if (!seen.insert(fmt::format("{} {} {} {}", embedded.outcomes[i].digest, to_string(samples[i].label),
                                 path, samples[i].cell(given_face_column)))
             .second) {
      ++embedded.dataset.omitted.repeats;
      continue;
    }
    std::swap(samples[kept], samples[i]);
    std::swap(embedded.outcomes[kept], embedded.outcomes[i]);
    moved[i] = kept++;
  }
  samples.resize(kept);
  embedded.outcomes.resize(kept);
  return moved;
}

/// Tells the user what was read, and if there are no hashes of the pictures.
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

}  // namespace

bool is_embedding_folder(const fs::path& folder) { return !shard_folders(folder).empty(); }

EmbeddingSettings settings_of_embedding_folder(const fs::path& folder) {
  return open_shard(shard_folders(folder).at(0)).settings;
}

EmbeddedDataset read_embedding_folders(const std::vector<fs::path>& folders,
                                       const DatasetOptions& dataset_options,
                                       const PipelineOptions& options) {
  if (!dataset_options.columns.empty())
    throw UsageError("{}: anfe-embed has chosen the columns already; give `columns` to it",
                     describe(folders));
  const auto sets = open_sets(folders);
  const StoredShard& first = sets.front().front();
  EmbeddedDataset embedded{.embedders = chosen_embedders(first.embedders, options, first.folder),
                           .settings = first.settings};
  check_options_agree(embedded.settings, options);
  record_split_and_fold(dataset_options, embedded.settings);

  std::vector<std::pair<const StoredShard*, Rows>> shards;
  JoinedNumberings numberings(dataset_options.person_numbers);
  for (const auto& set : sets) {
    std::uint64_t table_bytes = 0;
    for (const StoredShard& stored : set)
      table_bytes +=
          InputFile(stored.folder / index_file).size() + InputFile(stored.folder / skipped_file).size();
    if (set[0].dataset_images > table_bytes)
      throw Error("{}: its tables lack most of the images", set[0].folder);
    const std::size_t offset = embedded.outcomes.size();
    embedded.dataset.samples.resize(offset + set[0].dataset_images);
    embedded.outcomes.resize(offset + set[0].dataset_images);
    embedded.dataset.omitted += set[0].omitted;
    if (offset > 0)
      std::ranges::copy(set[0].settings.datasets, std::back_inserter(embedded.settings.datasets));
    for (const StoredShard& stored : set) {
      if (stored.dataset_images != set[0].dataset_images)
        throw Error("{} and {} do not match", set[0].folder, stored.folder);
      shards.emplace_back(&stored, read_tables(stored, offset, embedded));
    }
    const std::span<Sample> added = std::span(embedded.dataset.samples).subspan(offset);
    assign_numbering(added);
    numberings.add(added, set[0].folder);
  }

  check_split_and_fold(embedded.samples(), dataset_options, describe(folders));
  complete_labels(embedded.dataset.samples, dataset_options, describe(folders));
  const Rows moved = keep_selected(embedded, dataset_options);
  for (auto& [stored, places] : shards) {
    for (std::size_t& place : places) place = moved[place];
    for (const EmbedderIdentity& embedder : embedded.embedders) {
      read_vectors(*stored, embedder.name, places,
                   embedded.matrices.try_emplace(embedder.name, embedded.outcomes.size(), 0).first->second);
    }
  }
  note_stored(embedded, folders);
  note("{}", count_statuses(embedded.outcomes).in_words());
  return embedded;
}

}  // namespace anfe
