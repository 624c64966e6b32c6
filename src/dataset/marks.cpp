#include "anfe/dataset/marks.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "anfe/base/csv.hpp"
#include "anfe/base/text.hpp"

namespace anfe {
namespace {

constexpr Named<Flag> flag_names[] = {{"likely wrong label", Flag::wrong_label},
                                      {"copies disagree", Flag::copies_disagree},
                                      {"reviewers disagree", Flag::reviewers_disagree}};

std::string probability_cell(std::optional<double> probability) {
  return probability ? fmt::format("{:.4f}", *probability) : "";
}

void update_doubt(Sample& sample) {
  std::optional<double> doubt = parse_number_cell(sample.cell("p_female"));
  if (sample.label == Label::unknown) doubt.reset();
  if (doubt && sample.label == Label::female) doubt = 1 - *doubt;
  sample.columns["doubt"] = probability_cell(doubt);
}

}  // namespace

bool is_set_aside(const Sample& sample) { return !sample.cell("reason").empty(); }

bool has_reason(const Sample& sample, Reason reason) {
  return sample.cell("reason") == name_in(reason_names, reason);
}

void set_aside(Sample& sample, Reason reason, const std::string& detail) {
  sample.columns["reason"] = name_in(reason_names, reason);
  sample.columns["reason_detail"] = detail;
}

void set_duplicate_of(Sample& sample, const Sample& original) {
  sample.columns["duplicate_of"] = original.path;
}

void bring_back(Sample& sample) {
  for (const char* column : {"reason", "reason_detail", "duplicate_of"}) sample.columns.erase(column);
}

bool is_flagged(const Sample& sample) { return !sample.cell("flag").empty(); }

void set_flag(Sample& sample, Flag flag, bool raised) {
  std::vector<std::string> names;
  for (const std::string_view name : split(sample.cell("flag"), ";")) names.emplace_back(trim(name));
  std::erase(names, name_in(flag_names, flag));
  if (raised) names.push_back(name_in(flag_names, flag));
  sample.columns["flag"] = join(names, "; ");
}

std::optional<Decision> parse_decision(const std::string& text) {
  const Label label = parse_label(text);
  const auto* row = find_named(decision_names, label == Label::unknown ? text : to_string(label));
  return row ? std::optional(row->value) : std::nullopt;
}

Label label_of(std::optional<Decision> decision) {
  if (decision == Decision::female) return Label::female;
  return decision == Decision::male ? Label::male : Label::unknown;
}

std::optional<Decision> review_of(const Sample& sample) { return parse_decision(sample.cell("review")); }

void set_review(Sample& sample, std::optional<Decision> winner, const std::string& votes) {
  sample.columns["votes"] = votes;
  sample.columns["review"] = winner ? name_in(decision_names, *winner) : "tie";
}

bool is_confirmed(const Sample& sample) {
  return sample.label != Label::unknown && label_of(review_of(sample)) == sample.label;
}

void relabel(Sample& sample, Label label) {
  sample.columns["label_before"] = to_string(sample.label);
  sample.label = label;
  if (sample.columns.contains("p_female")) update_doubt(sample);
}

void set_p_female(Sample& sample, std::optional<double> p_female) {
  sample.columns["p_female"] = probability_cell(p_female);
  update_doubt(sample);
}

double doubt_of(const Sample& sample) {
  const std::string& text = sample.cell("doubt");
  const auto doubt = parse_number_cell(text);
  if (!doubt && !text.empty()) throw Error("{}: the doubt '{}' is not a number", sample.path, text);
  return doubt.value_or(0);
}

std::optional<FaceBox> face_box_of(const Sample& sample) {
  const std::vector<std::string_view> words = split(sample.cell("face_box"), " ");
  FaceBox box{};
  if (words.size() != box.size()) return std::nullopt;
  for (std::size_t i = 0; i < box.size(); ++i)
    box[i] = std::clamp(parse_number(words[i]).value_or(0), -1e6, 1e6);
  return box;
}

void set_face_box(Sample& sample, std::optional<FaceBox> box) {
  sample.columns["face_box"] = box ? fmt::format("{}", fmt::join(*box, " ")) : "";
}

}  // namespace anfe
