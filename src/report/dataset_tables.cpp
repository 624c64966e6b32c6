#include "anfe/report/dataset_tables.hpp"

namespace anfe {
namespace {

Table counts_table(const std::string& first, const std::string& second, const Omissions& omitted) {
  Table table{.header = {first, second, "images", "female", "male", "unlabelled", "persons"},
              .text_columns = 2};
  if (const std::string words = omitted.in_words(); !words.empty())
    table.notes.push_back("Left out: " + words);
  return table;
}

void add_row(Table& table, const std::string& first, const Tally& tally) {
  std::vector<std::string> row = {first, tally.value};
  for (const std::size_t count :
       {tally.images(), tally.labelled.female, tally.labelled.male, tally.unlabelled, tally.persons}) {
    row.push_back(std::to_string(count));
  }
  table.rows.push_back(std::move(row));
}

/// A row for all the samples, and below it one for each value that they have in `column`.
void add_rows(Table& table, const std::string& name, const std::vector<Sample>& samples,
              const std::string& column) {
  add_row(table, name, count_samples(samples));
  for (const Tally& tally : count_by(column, samples)) {
    if (!tally.value.empty()) add_row(table, "", tally);
  }
}

}  // namespace

Table stats_table(const Stats& stats) {
  Table table = counts_table("column", "value", stats.omitted);
  for (const Tally& tally : stats.tallies) add_row(table, tally.column, tally);
  const auto add_note = [&](std::size_t count, std::string_view noun, const char* what) {
    if (count > 0) table.notes.push_back(count_of(count, noun) + what);
  };
  add_note(stats.images_without_person, "image", " without a person");
  add_note(stats.persons_with_both_labels, "person", " with both labels");
  add_note(stats.persons_in_several_parts, "person", " in more than one split or fold");
  return table;
}

Table selection_table(const Selection& selection, const SelectionFiles& files) {
  Table table = counts_table("file", "flag or reason", selection.omitted);
  add_rows(table, files.kept(), selection.kept, "flag");
  add_rows(table, files.aside(), selection.aside, "reason");
  return table;
}

Table review_table(const Reviewed& reviewed, const SelectionFiles& files) {
  Table table = selection_table(reviewed.selection, files);
  table.notes.push_back(fmt::format("{} confirmed, {} relabelled, {} tied", reviewed.confirmed,
                                    reviewed.relabelled, reviewed.ties));
  if (reviewed.unmatched > 0)
    table.notes.push_back(count_of(reviewed.unmatched, "decision") + " on images that the dataset lacks");
  const Agreement& agreement = reviewed.agreement;
  if (agreement.items == 0) {
    table.notes.emplace_back("Fleiss' kappa: none, as no image has two reviewers");
  } else {
    table.notes.push_back(
        fmt::format("Fleiss' kappa: {} over {} with two reviewers or more; {}% of pairs agree",
                    agreement.kappa ? decimal(*agreement.kappa, 3) : "undefined (all decisions are the same)",
                    count_of(agreement.items, "image"), percent(agreement.observed, 1)));
  }
  return table;
}

Table split_table(const Split& split) {
  Table table = counts_table("file", "reason", split.omitted);
  for (const Subset& subset : split.subsets)
    add_rows(table, subset.name + ".csv", samples_at(split.samples, subset.rows), "reason");
  add_rows(table, "unused.csv", samples_at(split.samples, split.unused), "reason");
  return table;
}

}  // namespace anfe
