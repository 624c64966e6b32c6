#include "anfe/dataset/label.hpp"

#include "anfe/base/names.hpp"

namespace anfe {
namespace {

constexpr Named<Label> label_names[] = {
    {"female", Label::female}, {"male", Label::male}, {"females", Label::female}, {"males", Label::male},
    {"woman", Label::female},  {"man", Label::male},  {"women", Label::female},   {"men", Label::male},
    {"f", Label::female},      {"m", Label::male}};

}  // namespace

std::string to_string(Label label) { return name_in(label_names, label); }

Label parse_label(std::string_view text) {
  const auto* row = find_named(label_names, trim(text));
  return row ? row->value : Label::unknown;
}

}  // namespace anfe
