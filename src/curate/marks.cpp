#include "anfe/curate/marks.hpp"

#include <set>

#include "anfe/base/csv.hpp"
#include "anfe/base/text.hpp"
#include "anfe/dataset/persons.hpp"

namespace anfe {
namespace {

std::vector<std::string> flags_of(const Sample& sample) {
  std::vector<std::string> names;
  for (const std::string_view name : split(sample.cell("flag"), ";")) names.emplace_back(trim(name));
  return names;
}

}  // namespace

void set_flag(Sample& sample, std::string_view flag, bool raised) {
  std::vector<std::string> names = flags_of(sample);
  std::erase(names, flag);
  if (raised) names.emplace_back(flag);
  sample.columns["flag"] = join(names, "; ");
}

bool is_confirmed(const Sample& sample) {
  return sample.label != Label::unknown && parse_label(sample.cell("review")) == sample.label;
}

void update_doubt(Sample& sample) {
  const auto p_female = parse_number_cell(sample.cell("p_female"));
  sample.columns["doubt"] =
      !p_female || sample.label == Label::unknown
          ? ""
          : fmt::format("{:.4f}", sample.label == Label::female ? 1 - *p_female : *p_female);
}

void set_reason(Sample& sample, const std::string& reason, const std::string& detail) {
  sample.columns["reason"] = reason;
  sample.columns["reason_detail"] = detail;
}

void set_aside_images_of_children(std::vector<Sample>& samples) {
  std::set<std::string> children;
  for (const Sample& sample : samples) {
    if (lower_case(sample.cell("review")) == "child" && !sample.person.empty())
      children.insert(person_key(sample));
  }
  for (Sample& sample : samples) {
    if (children.contains(person_key(sample)) && !is_confirmed(sample) && sample.cell("reason") != "minor")
      set_reason(sample, "minor", "another image of this person was marked in review");
  }
}

}  // namespace anfe
