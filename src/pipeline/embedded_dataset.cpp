#include "anfe/pipeline/embedded_dataset.hpp"

#include <algorithm>

namespace anfe {

Vectors EmbeddedDataset::vectors(const std::string& joined, Rows rows) const {
  if (pictures) return {.rows = std::move(rows), .stored = pictures.get()};
  return select_vectors(matrices, joined, std::move(rows));
}

Rows EmbeddedDataset::accepted() const {
  Rows rows = all_rows(outcomes.size());
  std::erase_if(rows, [&](std::size_t row) { return !outcomes[row].ok(); });
  return rows;
}

Rows EmbeddedDataset::skipped() const {
  Rows rows = all_rows(outcomes.size());
  std::erase_if(rows, [&](std::size_t row) { return outcomes[row].ok(); });
  return rows;
}

Fields EmbeddedDataset::fields_of_image(std::size_t row) const {
  const Sample& sample = samples()[row];
  const Detection& detection = outcomes[row].detection;
  Fields fields = {{"path", sample.path}, {"label", to_string(sample.label)}};
  if (!sample.person.empty()) fields.push_back({"person", sample.person});
  if (!sample.split.empty()) fields.push_back({"split", sample.split});
  if (sample.fold) fields.push_back({"fold", *sample.fold});
  for (const auto& [column, value] : sample.columns) fields.push_back({column, value});
  fields.push_back({"status", to_string(detection.status)});
  if (!outcomes[row].ok()) fields.push_back({"reason", detection.reason});
  return fields;
}

std::vector<Rows> EmbeddedDataset::units(const Rows& rows) const {
  std::vector<std::optional<PictureHash>> hashes;
  hashes.reserve(rows.size());
  for (const std::size_t row : rows) hashes.push_back(outcomes[row].picture);
  DisjointSets copies = find_copies(hashes);
  copies.join_by([&](std::size_t i) { return outcomes[rows[i]].digest; });  // stored vectors may lack hashes
  copies.join_by([&](std::size_t i) { return samples()[rows[i]].path; });   // several vectors of one image
  return find_units(samples(), rows, std::move(copies));
}

std::vector<int> EmbeddedDataset::draw_folds(const Rows& rows, int count, std::uint64_t seed) const {
  return assign_folds(samples(), rows, units(rows), count, seed);
}

EmbeddedDataset EmbeddedDataset::subset(const Rows& rows) const {
  EmbeddedDataset chosen{.dataset = {samples_at(samples(), rows), dataset.omitted},
                         .embedders = embedders,
                         .settings = settings};
  for (const std::size_t row : rows) chosen.outcomes.push_back(outcomes[row]);
  for (const auto& [name, matrix] : matrices)
    chosen.matrices[name] = Vectors{{&matrix}, rows}.gather(0, rows.size());
  return chosen;
}

void EmbeddedDataset::append(const EmbeddedDataset& more) {
  if (!std::ranges::is_permutation(embedders, more.embedders))
    throw Error("the sets have other embedders, or were embedded with different weights or settings");
  for (auto& [name, matrix] : matrices) {
    // A set without any accepted face has no columns.
    const Matrix& added = more.matrices.at(name);
    if (matrix.cols() != added.cols() && matrix.cols() > 0 && added.cols() > 0)
      throw Error("{} has {} values a vector in one set, and {} in another", name, matrix.cols(),
                  added.cols());
    Matrix both = Matrix::Zero(matrix.rows() + added.rows(), std::max(matrix.cols(), added.cols()));
    both.topLeftCorner(matrix.rows(), matrix.cols()) = matrix;
    both.bottomLeftCorner(added.rows(), added.cols()) = added;
    matrix = std::move(both);
  }
  std::ranges::copy(more.samples(), std::back_inserter(dataset.samples));
  std::ranges::copy(more.outcomes, std::back_inserter(outcomes));
  dataset.omitted += more.dataset.omitted;
}

Vectors select_vectors(const Matrices& matrices, const std::string& joined, Rows rows) {
  Vectors chosen{.rows = std::move(rows)};
  for (const std::string& name : embedders_in(joined)) chosen.matrices.push_back(&matrices.at(name));
  return chosen;
}

std::vector<std::string> embedders_in(const std::string& joined) {
  const std::vector<std::string_view> names = split(joined, "+");
  return {names.begin(), names.end()};
}

std::vector<std::string> distinct_embedders(const std::vector<std::string>& list) {
  return distinct_names(embedders_in(join(list, "+")));
}

bool has_all_embedders(const std::vector<std::string>& names, const std::string& joined) {
  return std::ranges::all_of(embedders_in(joined),
                             [&](const std::string& name) { return std::ranges::count(names, name) > 0; });
}

}  // namespace anfe
