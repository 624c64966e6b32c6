#include "anfe/pipeline/given_vectors.hpp"

#include <algorithm>
#include <set>

#include "anfe/base/digest.hpp"
#include "anfe/base/walk.hpp"
#include "anfe/dataset/column_choice.hpp"
#include "anfe/dataset/persons.hpp"
#include "anfe/dataset/vector_index.hpp"
#include "anfe/embed/embedder.hpp"
#include "anfe/pipeline/hashing.hpp"
#include "anfe/pipeline/npy.hpp"

namespace anfe {
namespace {

std::string fingerprint_of_given() { return short_digest("given"); }

/// Persons' numbers belong to these vectors. The rows' names would not tell two datasets apart.
void number_persons_by_content(EmbeddedDataset& embedded) {
  Sha256 content;
  for (const Outcome& outcome : embedded.outcomes) content.add(outcome.digest);
  assign_numbering(embedded.dataset.samples, content.finish());
}

/// It becomes a key of the model file, and a part of each method's key.
std::string name_of_array(const fs::path& file) {
  static const std::set<std::string> taken = {"box_model", "ensemble", "format",
                                              "repeats",   "settings", "training"};
  const std::string name = lower_case(file.stem().native());
  if (taken.contains(name) || name.find_first_of("+,:") != std::string::npos || printable(name) != name)
    throw Error("{}: '{}' cannot be an embedder's name; rename the file, as to vectors.npy", file, name);
  return name;
}

std::map<std::string, fs::path> arrays_by_name(const fs::path& folder) {
  std::map<std::string, fs::path> arrays;
  for (const fs::path& file : arrays_in(folder)) {
    if (const auto [entry, is_new] = arrays.emplace(name_of_array(file), file); !is_new)
      throw Error("{} and {} differ only in letter case; rename one", entry->second, file);
  }
  return arrays;
}

Matrix read_indexed_array(const fs::path& file, std::size_t index_rows) {
  NpyReader reader(file);
  const std::size_t rows = reader.header().rows;
  if (rows != index_rows) {
    throw Error("{} has {}, but {} has {}, empty ones aside: row {}, counted from 0, has no {}", file,
                count_of(rows, "row"), index_file, index_rows, std::min(rows, index_rows),
                rows > index_rows ? "label" : "vector");
  }
  if (rows == 0 || reader.header().columns == 0) throw Error("{}: the array is empty", file);
  return reader.read_all();
}

bool is_name_of_own_embedder(const std::string& name, const WeightsStore& store) try {
  check_embedder_names({name}, store);
  return true;
} catch (const UsageError&) {
  return false;
}

/// Where the index names images that are at hand, their copies are found as in any dataset.
void hash_images_at_hand(EmbeddedDataset& embedded, const PipelineOptions& options) {
  Rows rows = all_rows(embedded.samples().size());
  std::erase_if(rows, [&](std::size_t row) {
    const std::string& path = embedded.samples()[row].path;
    std::error_code ignored;
    return !has_image_extension(path) || !fs::is_regular_file(path, ignored);
  });
  if (rows.empty()) return;
  const std::vector<HashedFile> files = hash_files(samples_at(embedded.samples(), rows), options);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (files[i].picture) embedded.outcomes[rows[i]].picture = files[i].picture->hash;
  }
}

EmbeddedDataset read_vector_folder(const fs::path& folder, const DatasetOptions& dataset_options,
                                   const PipelineOptions& options) {
  const std::vector<EmbedderIdentity> stored = embedders_of_vector_folder(folder);
  std::vector<EmbedderIdentity> wanted = chosen_embedders(stored, options, folder);
  if (wanted.empty()) wanted = {stored.front()};  // for the rows' digests
  std::vector<Sample> index = read_vector_index(folder, dataset_options);
  const std::map<std::string, fs::path> files = arrays_by_name(folder);
  Matrices matrices;
  for (const EmbedderIdentity& embedder : wanted)
    matrices[embedder.name] = read_indexed_array(files.at(embedder.name), index.size());

  EmbeddedDataset embedded = as_embedded(std::move(index), std::move(matrices));
  const WeightsStore store(options.weights);
  for (EmbedderIdentity& embedder : embedded.embedders)
    embedder.substitute = is_name_of_own_embedder(embedder.name, store);
  hash_images_at_hand(embedded, options);
  return embedded;
}

}  // namespace

EmbedderIdentity given_embedder(const std::string& name) { return {name, fingerprint_of_given()}; }

bool is_given(const EmbedderIdentity& embedder) { return embedder.fingerprint == fingerprint_of_given(); }

std::string digest_of_vector(const Matrix& vectors, std::size_t row) {
  Eigen::RowVectorXf values = vectors.row(row);
  // Outside this range, float16 would make different vectors equal.
  if (const float largest = values.cwiseAbs().maxCoeff(); largest > 1e-3F && largest < 6e4F) {
    for (float& value : values) value = static_cast<float>(Eigen::half(value));
  }
  return short_digest({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)});
}

EmbeddedDataset as_embedded(std::vector<Sample> samples, Matrices matrices) {
  EmbeddedDataset embedded{.dataset = {std::move(samples)}, .matrices = std::move(matrices)};
  for (const auto& [name, matrix] : embedded.matrices) embedded.embedders.push_back(given_embedder(name));
  for (std::size_t row = 0; row < embedded.samples().size(); ++row) {
    const auto is_blank = [&](const auto& named) { return named.second.row(row).isZero(0); };
    if (std::ranges::any_of(embedded.matrices, is_blank)) {
      embedded.outcomes.push_back({.detection = {Status::no_face, "its vector is all zeros"}});
    } else {
      embedded.outcomes.push_back({.digest = digest_of_vector(embedded.matrices.begin()->second, row),
                                   .detection = {.faces = {Face()}}});
    }
  }
  number_persons_by_content(embedded);
  return embedded;
}

std::vector<EmbedderIdentity> embedders_of_vector_folder(const fs::path& folder) {
  std::vector<EmbedderIdentity> embedders;
  for (const auto& [name, file] : arrays_by_name(folder)) embedders.push_back(given_embedder(name));
  return embedders;
}

EmbeddedDataset read_vector_folders(const std::vector<fs::path>& folders,
                                    const DatasetOptions& dataset_options, const PipelineOptions& options) {
  const std::vector<DatasetOptions> own_options = options_for_each_path(folders, dataset_options);
  JoinedNumberings numberings(dataset_options.person_numbers);
  EmbeddedDataset all;
  for (std::size_t i = 0; i < folders.size(); ++i) {
    const auto is_same = [&](const fs::path& earlier) { return fs::equivalent(earlier, folders[i]); };
    if (std::ranges::any_of(std::span(folders).first(i), is_same))
      throw UsageError("{} is given twice", folders[i]);
    EmbeddedDataset one = read_vector_folder(folders[i], own_options[i], options);
    check_split_and_fold(one.samples(), dataset_options, folders[i]);
    numberings.add(one.dataset.samples, folders[i]);
    if (i == 0) {
      all = std::move(one);
    } else {
      with_context(fmt::format("{} and {} do not match", folders[0], folders[i]), [&] { all.append(one); });
    }
  }
  all.settings.datasets = dataset_settings(folders, dataset_options, {}, {}).names;
  return all;
}

}  // namespace anfe
