#include "anfe/dataset/dataset.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "anfe/base/names.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/dataset/class_names.hpp"
#include "anfe/dataset/column_choice.hpp"
#include "anfe/dataset/given_face.hpp"
#include "anfe/dataset/marks.hpp"
#include "anfe/dataset/persons.hpp"
#include "layouts.hpp"

namespace anfe {
namespace {

/// Decides which of the listed samples can be used, and counts the others.
class Screening {
 public:
  Screening(const std::vector<Sample>& samples, const DatasetOptions& options) : usable_(samples.size()) {
    choose_among_repeats(samples);
    for (std::size_t row = 0; row < samples.size(); ++row) {
      if (usable_[row]) usable_[row] = accept(samples[row], options);
    }
  }

  bool is_usable(std::size_t row) const { return usable_[row]; }
  const Omissions& omitted() const { return omitted_; }

  /// Empty if all are usable.
  std::string omitted_in_words() const {
    return omitted_.in_words() + (first_missing_.empty() ? "" : fmt::format(" (such as {})", first_missing_));
  }

 private:
  /// Of the samples that name one face, the first is usable, or none if their labels differ. One that is
  /// marked as a minor takes the first one's place, so that a second listing cannot bring it back.
  void choose_among_repeats(const std::vector<Sample>& samples) {
    const fs::path here = fs::current_path();
    std::unordered_map<std::string, std::size_t> chosen_row;
    std::set<std::string> conflicts;
    for (std::size_t row = 0; row < samples.size(); ++row) {
      const std::string path = (here / samples[row].path).lexically_normal();
      const auto [entry, is_new] =
          chosen_row.emplace(path + '\0' + samples[row].cell(given_face_column), row);
      if (is_new) continue;
      auto& [file, chosen] = *entry;
      if (samples[chosen].label != samples[row].label) {
        conflicts.insert(file);
        continue;
      }
      ++omitted_.repeats;
      if (has_reason(samples[row], Reason::minor)) chosen = row;
    }
    omitted_.conflicting_labels = conflicts.size();
    for (const auto& [file, row] : chosen_row) usable_[row] = !conflicts.contains(file);
  }

  bool accept(const Sample& sample, const DatasetOptions& options) {
    std::error_code ignored;
    if (is_set_aside(sample) && !options.keep_set_aside) {
      ++omitted_.set_aside;
    } else if (sample.label == Label::unknown && !options.keep_unlabelled) {
      ++omitted_.unknown_labels;
    } else if (fs::status(sample.path, ignored).type() == fs::file_type::not_found) {
      if (omitted_.missing_files++ == 0) first_missing_ = sample.path;
    } else {
      return true;
    }
    return false;
  }

  std::vector<bool> usable_;
  Omissions omitted_;
  std::string first_missing_;
};

/// Takes the samples of the chosen split and fold out of `listing`, sorted by path.
std::vector<Sample> take_selected(Listing& listing, const fs::path& source, const DatasetOptions& options) {
  std::vector<Sample> samples = std::move(listing.samples);
  if (samples.empty()) throw Error("{}: found no images", source);
  check_split_and_fold(samples, options, source);
  read_given_faces(samples, options.boxes, source);
  std::ranges::stable_sort(samples, [](const Sample& a, const Sample& b) {
    return a.path != b.path ? a.path < b.path : a.cell(given_face_column) < b.cell(given_face_column);
  });
  assign_numbering(samples);
  std::erase_if(samples, [&](const Sample& sample) { return !is_selected(sample, options); });
  for (Sample& sample : samples)
    std::erase_if(sample.columns, [](const auto& column) { return column.second.empty(); });
  return samples;
}

}  // namespace

Omissions& Omissions::operator+=(const Omissions& other) {
  missing_files += other.missing_files;
  unknown_labels += other.unknown_labels;
  conflicting_labels += other.conflicting_labels;
  repeats += other.repeats;
  set_aside += other.set_aside;
  return *this;
}

std::string Omissions::in_words() const {
  std::vector<std::string> phrases;
  if (unknown_labels)
    phrases.push_back(count_of(unknown_labels, "image") + " labelled neither female nor male");
  if (conflicting_labels)
    phrases.push_back(count_of(conflicting_labels, "image") + " with conflicting labels");
  if (repeats) phrases.push_back(count_of(repeats, "repeated row"));
  if (set_aside) phrases.push_back(count_of(set_aside, "row") + " set aside with a reason");
  if (missing_files) phrases.push_back(count_of(missing_files, "missing file"));
  return join(phrases);
}

const std::string& Sample::cell(const std::string& column) const {
  static const std::string empty;
  const auto found = columns.find(column);
  return found == columns.end() ? empty : found->second;
}

Dataset load_dataset(const std::vector<fs::path>& sources, const DatasetOptions& options) {
  std::vector<Listing> listings;
  std::vector<Sample> listed;
  std::vector<std::size_t> ends;  // of each source's rows in `listed`
  JoinedNumberings numberings(options.person_numbers);
  const std::vector<DatasetOptions> own_options = options_for_each_path(sources, options);
  for (const fs::path& source : sources) {
    listings.push_back(list_source(source, own_options[listings.size()]));
    std::vector<Sample> samples = take_selected(listings.back(), source, options);
    numberings.add(samples, source);
    std::ranges::move(samples, std::back_inserter(listed));
    ends.push_back(listed.size());
  }

  const Screening screening(listed, options);
  Dataset dataset{.omitted = screening.omitted()};
  for (std::size_t i = 0, row = 0; i < sources.size(); ++i) {
    const std::size_t first = dataset.samples.size();
    for (; row < ends[i]; ++row) {
      if (screening.is_usable(row)) dataset.samples.push_back(std::move(listed[row]));
    }
    note_listing(sources[i], listings[i], std::span(dataset.samples).subspan(first));
  }
  const std::string omitted = screening.omitted_in_words();
  if (dataset.samples.empty())
    throw Error("{}: found no usable images{}", describe(sources),
                omitted.empty() ? "" : ", only " + omitted);
  if (!omitted.empty()) note("{}: left out {}", describe(sources), omitted);
  return dataset;
}

bool is_selected(const Sample& sample, const DatasetOptions& options) {
  return (options.split.empty() || lower_case(sample.split) == lower_case(options.split)) &&
         (!options.fold || sample.fold == options.fold);
}

void check_split_and_fold(const std::vector<Sample>& samples, const DatasetOptions& options,
                          const std::string& source) {
  if (options.split.empty() && !options.fold) return;
  std::set<std::string> choices;
  for (const Sample& sample : samples) {
    if (is_selected(sample, options)) return;
    if (!sample.split.empty()) choices.insert("`split` " + sample.split);
    if (sample.fold) choices.insert(fmt::format("`fold` {}", *sample.fold));
  }
  throw UsageError("{} has no such split or fold; it has {}", source,
                   choices.empty() ? "neither splits nor folds" : join({choices.begin(), choices.end()}));
}

PerLabel<std::size_t> count_labels(const std::vector<Sample>& samples) {
  PerLabel<std::size_t> counts;
  for (const Sample& sample : samples) {
    if (sample.label != Label::unknown) ++counts[sample.label];
  }
  return counts;
}

void require_both_labels(const std::vector<Sample>& samples, const std::string& source) {
  const auto counts = count_labels(samples);
  for (const Label label : both_labels) {
    if (counts[label] > 0) continue;
    throw Error("{}: the class '{}' has no images; both are needed. If it has another name, give {}", source,
                to_string(label), labels_hint);
  }
}

bool is_reserved_column(const std::string& name) {
  static const std::set<std::string> reserved = {"age",
                                                 "birth_date",
                                                 "comment",
                                                 "digest",
                                                 "doubt",
                                                 "duplicate_of",
                                                 "face_box",
                                                 "flag",
                                                 "given_face",
                                                 "id",
                                                 "label_before",
                                                 "note",
                                                 "notes",
                                                 "numbering",
                                                 "page",
                                                 "picture_hash",
                                                 "p_female",
                                                 "reason",
                                                 "reason_detail",
                                                 "review",
                                                 "size",
                                                 "source_fold",
                                                 "source_split",
                                                 "source_path",
                                                 "source_label",
                                                 "source_person",
                                                 "source_age",
                                                 "source_birth_date",
                                                 "source_face_box",
                                                 "title",
                                                 "url",
                                                 "votes"};
  return reserved.contains(name);
}

std::vector<std::string> group_columns(const std::vector<Sample>& samples) {
  std::map<std::string, std::set<std::string_view>> values;
  for (const Sample& sample : samples) {
    for (const auto& [name, value] : sample.columns) {
      if (!is_reserved_column(name) && values[name].size() <= max_group_values) values[name].insert(value);
    }
  }
  std::set<std::string> all;
  for (const auto& column : values) all.insert(column.first);
  for (const std::string& name : face_columns_among(all)) values.erase(name);
  std::vector<std::string> names;
  for (const auto& [name, distinct] : values) {
    if (distinct.size() <= max_group_values) names.push_back(name);
  }
  return names;
}

std::string describe(const std::vector<fs::path>& sources) { return join({sources.begin(), sources.end()}); }

}  // namespace anfe
