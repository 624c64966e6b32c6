#include "image_lookup.hpp"

#include <algorithm>
#include <cmath>

#include "anfe/base/digest.hpp"
#include "anfe/dataset/given_face.hpp"
#include "anfe/dataset/split_names.hpp"

namespace anfe {
namespace {

constexpr std::size_t several = SIZE_MAX;

/// Absolute, without the first slash.
fs::path from_root(const fs::path& path) { return fs::absolute(path).lexically_normal().relative_path(); }

/// "a/b/c.jpg", "b/c.jpg" and "c.jpg".
std::vector<std::string> endings_of(const std::string& path) {
  std::vector<std::string> endings = {path};
  for (std::size_t slash = path.find('/'); slash != std::string::npos; slash = path.find('/', slash + 1))
    endings.push_back(path.substr(slash + 1));
  return endings;
}

/// The name of the folder that stands before the ending; empty if there is none.
std::string folder_before(const std::string& ending, const std::string& path) {
  return fs::path(path.substr(0, path.size() - ending.size())).parent_path().filename();
}

bool is_class_name(const std::string& name) { return parse_label(name) != Label::unknown; }

/// Whether two paths that share only this ending differ by no more than where the dataset lies. Datasets, and
/// the parts of one, often have the same file names and class folders.
bool differ_only_in_place(const std::string& ending, const std::string& given, const std::string& own) {
  const std::string theirs = folder_before(ending, given), ours = folder_before(ending, own);
  if (theirs.empty() || theirs == ".." || ours.empty()) return true;
  const std::size_t slash = ending.find('/');
  if (slash == std::string::npos || is_class_name(ending.substr(0, slash))) return false;
  return !is_class_name(ours) && !(is_split_name(theirs) && is_split_name(ours));
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool have_same_content(const fs::path& a, const fs::path& b) {
  return fs::equivalent(a, b) ||
         (fs::file_size(a) == fs::file_size(b) && sha256_of_file(a) == sha256_of_file(b));
}

/// As numbers if both are, for a tool may write 12 as 12.0.
bool are_equal(const std::string& a, const std::string& b) {
  const std::optional<double> first = parse_number_cell(a), second = parse_number_cell(b);
  return first && second ? std::abs(*first - *second) < 1e-3 : a == b;
}

}  // namespace

ImageLookup::ImageLookup(const std::vector<Sample>& samples, const fs::path& table)
    : samples_(samples), table_paths_(table.parent_path()) {
  for (std::size_t row = 0; row < samples.size(); ++row) {
    for (std::string& ending : endings_of(from_root(samples[row].path))) {
      const auto entry = by_ending_.emplace(std::move(ending), row).first;
      if (entry->second != several && samples[entry->second].path != samples[row].path)
        entry->second = several;
    }
    if (has_given_face(samples[row])) faces_in_[samples[row].path].push_back(row);
  }
}

std::optional<std::size_t> ImageLookup::find(const CsvReader& rows, const std::string& cell) const {
  const std::optional<std::size_t> image = find_image(rows, cell);
  if (!image) return std::nullopt;
  const auto faces = faces_in_.find(samples_[*image].path);
  if (faces == faces_in_.end() || faces->second.size() == 1) return image;

  const std::vector<std::string> columns = face_columns_among({rows.header().begin(), rows.header().end()});
  if (columns.empty() || !samples_[faces->second.back()].columns.contains(columns.front())) {
    throw Error(
        "{}: the dataset has several faces in '{}'; add the manifest's box columns, to tell which is meant",
        rows.where(), cell);
  }
  for (const std::size_t row : faces->second) {
    const auto agrees = [&](const std::string& column) {
      return are_equal(rows.cell(rows.column({column})), samples_[row].cell(column));
    };
    if (std::ranges::all_of(columns, agrees)) return row;
  }
  return std::nullopt;
}

std::optional<std::size_t> ImageLookup::find_image(const CsvReader& rows, const std::string& cell) const {
  if (cell.empty()) return std::nullopt;
  std::string written = cell;
  std::ranges::replace(written, '\\', '/');
  const fs::path readings[] = {table_paths_.from_cell(cell), written};
  for (const fs::path& path : readings) {
    const auto exact = by_ending_.find(from_root(path));
    if (exact != by_ending_.end() && exact->second != several) return exact->second;
  }

  const std::string given = fs::path(written).lexically_normal().relative_path();
  for (const std::string& ending : endings_of(given)) {
    const auto entry = by_ending_.find(ending);
    if (entry == by_ending_.end()) continue;
    if (entry->second == several) {
      if (!differ_only_in_place(ending, given, "dataset/" + ending)) return std::nullopt;
      throw Error("{}: '{}' fits several images; give its folders too", rows.where(), cell);
    }
    // Where both files are at hand, they decide.
    const std::string& own = samples_[entry->second].path;
    const auto* at_hand = std::ranges::find_if(readings, is_file);
    const bool is_same = at_hand != std::end(readings) && is_file(own)
                             ? have_same_content(*at_hand, own)
                             : differ_only_in_place(ending, given, from_root(own));
    return is_same ? std::optional(entry->second) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace anfe
