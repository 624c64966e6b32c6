#include "anfe/curate/decisions.hpp"

#include <algorithm>

#include "anfe/base/digest.hpp"
#include "anfe/base/interrupt.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/dataset/given_face.hpp"

namespace anfe {
namespace {

/// Empty if the file cannot be read.
std::string sha256_of(const Sample& sample) {
  try {
    return sha256_of_file(sample.path);
  } catch (const Error&) {
    return "";
  }
}

}  // namespace

std::string face_digest_cell(const std::string& sha256, const Sample& sample) {
  return digest_cell(sha256) + (has_given_face(sample) ? " at " + sample.cell(given_face_column) : "");
}

DecisionPaths::DecisionPaths(const fs::path& dataset)
    : paths_(fs::is_directory(dataset) ? dataset : dataset.parent_path()) {}

DecisionReader::DecisionReader(const fs::path& dataset, const std::vector<Sample>& samples)
    : samples_(samples), paths_(dataset), by_digest_([&samples] {
        Index index;
        for (std::size_t row = 0; row < samples.size(); ++row) {
          stop_if_interrupted();
          const std::string sha256 = sha256_of(samples[row]);
          if (sha256.empty()) continue;
          index[digest_cell(sha256)].push_back(row);
          if (has_given_face(samples[row])) index[face_digest_cell(sha256, samples[row])].push_back(row);
        }
        return index;
      }) {
  for (std::size_t row = 0; row < samples.size(); ++row)
    by_path_[paths_.cell_of(samples[row].path)].push_back(row);
}

Rows DecisionReader::rows_of(const std::string& path, const std::string& digest) const {
  const auto named_so = by_path_.find(by_path_.contains(path) ? path : paths_.normalised(path));
  Rows by_name = named_so == by_path_.end() ? Rows() : named_so->second;
  if (digest.empty()) return by_name;
  const auto found = by_digest_.get().find(digest);
  if (found == by_digest_.get().end()) return {};
  const Rows& by_content = found->second;
  return by_name.size() == 1 && std::ranges::binary_search(by_content, by_name[0]) ? by_name : by_content;
}

Decisions DecisionReader::read(const fs::path& file) const {
  const ColumnNames decision_column = {"decision"};
  CsvReader rows(file, {path_column, decision_column});
  const auto path = rows.column(path_column), choice = rows.column(decision_column),
             digest = rows.column({"digest"});
  Decisions decisions;
  std::string first_unmatched;
  while (rows.next()) {
    if (means_nothing(rows.cell(choice))) continue;
    const auto decision = parse_decision(rows.cell(choice));
    if (!decision) {
      throw Error("{}: unknown decision '{}'; choose from {}", rows.where(), rows.cell(choice),
                  join(names_of(decision_names)));
    }
    const std::string content = lower_case(rows.cell(digest));
    const Rows images = rows_of(rows.cell(path), content.starts_with(digest_cell("")) ? content : "");
    if (images.empty() && decisions.unmatched++ == 0) first_unmatched = rows.cell(path);
    for (const std::size_t row : images) {
      if (samples_[row].cell(given_face_column) != samples_[images[0]].cell(given_face_column)) {
        throw Error(
            "{}: the dataset has several faces in {}, and only the digest from a review page tells which is "
            "meant",
            rows.where(), rows.cell(path));
      }
      if (decisions.by_row.emplace(row, *decision).first->second != *decision) {
        throw Error("{}: a second, different decision on {}; give each reviewer a file", rows.where(),
                    rows.cell(path));
      }
    }
  }
  if (decisions.unmatched == 0 && decisions.by_row.empty()) note("{} holds no decision", file);
  if (decisions.unmatched == 0) return decisions;
  if (decisions.by_row.empty())
    throw Error("{}: none of its images, such as {}, is in the dataset", file, first_unmatched);
  note("{}: the dataset lacks {}, such as {}", file, count_of(decisions.unmatched, "image"), first_unmatched);
  return decisions;
}

}  // namespace anfe
