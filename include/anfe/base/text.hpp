#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace anfe {

/// ASCII letters only; other bytes stay as they are.
std::string lower_case(std::string_view text);

/// Without the white space, no-break spaces and byte-order marks at either end.
std::string_view trim(std::string_view text);

/// The pieces between any of `separators`. Empty pieces are dropped.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

std::string join(const std::vector<std::string>& parts, std::string_view separator = ", ");

/// In lower case and each once, in the order in which they first stand.
std::vector<std::string> distinct_names(const std::vector<std::string>& names);

/// Orders by the first number in a text, so that "3-9" comes before "10-19", and then by the text.
/// The empty one is last.
bool in_number_order(std::string_view a, std::string_view b);

/// The whole text as a finite number, or nothing.
std::optional<double> parse_number(std::string_view text);

/// The whole text as a whole number, or nothing. "3.0" counts: spreadsheets write it.
std::optional<std::int64_t> parse_integer(std::string_view text);

bool is_utf8(std::string_view text);

/// Valid UTF-8 that is safe to show: control characters and stray bytes become `\xNN`.
std::string printable(std::string_view text);

/// Printable, and inert in HTML and SVG, also inside an attribute.
std::string escape_html(std::string_view text);

/// "1 image", "2 images".
std::string count_of(std::size_t count, std::string_view noun);

/// "232 kB", "88.2 MB".
std::string size_in_words(std::uint64_t bytes);

}  // namespace anfe
