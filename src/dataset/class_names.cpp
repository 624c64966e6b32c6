#include "anfe/dataset/class_names.hpp"

#include "anfe/base/csv.hpp"
#include "anfe/base/text.hpp"
#include "layouts.hpp"
#include "unicode.hpp"

namespace anfe {
namespace {

const std::string class_name_column = "label_before";

std::string one_spelling(std::string_view name) {
  const std::string text(trim(name));
  if (const auto number = parse_number_cell(text)) return fmt::to_string(*number);
  return lower_case(composed(text));
}

void add_name(const std::string& name, Label label, ClassNames& names) {
  if (label == Label::unknown) throw UsageError("`labels` must say whether '{}' is female or male", name);
  if (names.try_emplace(one_spelling(name), label).first->second != label)
    throw UsageError("`labels` gives '{}' both meanings", name);
}

}  // namespace

ClassNames parse_class_names(const std::vector<std::string>& pairs) {
  ClassNames names;
  for (const std::string& pair : pairs) {
    const std::size_t equals = pair.rfind('=');
    const Label label = equals == std::string::npos ? Label::unknown : parse_label(pair.substr(equals + 1));
    if (label == Label::unknown || trim(pair.substr(0, equals)).empty())
      throw UsageError("`labels` takes NAME=female and NAME=male, not '{}'", pair);
    add_name(pair.substr(0, equals), label, names);
  }
  return names;
}

LabelReader::LabelReader(const ClassNames& names) {
  for (const auto& [name, label] : names) add_name(name, label, names_);
}

Label LabelReader::operator()(std::string_view text) const {
  if (names_.empty()) return parse_label(text);
  const auto found = names_.find(one_spelling(text));
  return found == names_.end() ? parse_label(text) : found->second;
}

void LabelReader::complete(Sample& sample) const {
  if (sample.label != Label::unknown || names_.empty()) return;
  const auto found = names_.find(one_spelling(sample.cell(class_name_column)));
  if (found == names_.end()) return;
  sample.label = found->second;
  sample.columns.erase(class_name_column);
}

std::string advice_on_class_names(std::span<const Sample> samples) {
  std::set<std::string> names;
  for (const Sample& sample : samples) {
    if (sample.label == Label::unknown && !sample.cell(class_name_column).empty())
      names.insert(fmt::format("'{}'", sample.cell(class_name_column)));
  }
  if (names.empty()) return "";
  return fmt::format("{} {} neither female nor male; to say which class a name or a number means, give {}",
                     some_of(names), names.size() == 1 ? "is" : "are", labels_hint);
}

}  // namespace anfe
