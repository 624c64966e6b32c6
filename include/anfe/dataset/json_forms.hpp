#pragma once

#include "anfe/base/json_form.hpp"
#include "anfe/dataset/draw.hpp"

namespace anfe {

template <>
struct JsonForm<SetSize> {
  static Json write(SetSize size) { return to_string(size); }
  static SetSize read(const Json& json) { return parse_size(json.get<std::string>()); }
};

template <>
struct JsonForm<Omissions> {
  static void fields(auto& field, auto& omitted) {
    field("missing_files", omitted.missing_files);
    field("unknown_labels", omitted.unknown_labels);
    field("conflicting_labels", omitted.conflicting_labels);
    field("repeats", omitted.repeats);
    field.optional("set_aside", omitted.set_aside);
  }
};

}  // namespace anfe
