#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "anfe/base/file.hpp"

namespace anfe {

/// Keeps keys in the order in which they were written, so that files read well.
using Json = nlohmann::ordered_json;

inline constexpr std::uint64_t max_json_bytes = 2'000'000'000;
inline constexpr int max_json_depth = 64;

/// Throws an `Error` that starts with `source`. Comments are allowed.
Json parse_json(std::string_view text, std::string_view source);

/// One line. Bytes that are not UTF-8 become U+FFFD.
std::string to_text(const Json& json);

/// Indented, with each list of plain values on one line.
std::string to_indented_text(const Json& json);

/// Throws if the document says that it is of a format other than `version`.
void check_format(const Json& document, int version);

/// Throws if `object` has a key that is not among `known`, so that a misspelt setting is never ignored.
void check_keys(const Json& object, const std::vector<std::string>& known);

/// Sets `path`, and `path_hex` too if the name is not UTF-8 and so cannot stand whole in JSON.
void set_path(Json& record, const std::string& path);

/// A float as the shortest number that reads back as the same float.
double shortest(float value);

/// The text of a library error, without its number.
std::string_view cause_of(const Json::exception& error);

/// Reads the file and gives it to `interpret`. `kind` is what the file should have been, for messages.
template <typename Interpret>
auto read_json(const fs::path& path, std::string_view kind, const Interpret& interpret) {
  const Json document = parse_json(read_file(path, max_json_bytes), path.native());
  return with_context(fmt::format("{}: not a valid {}", path, kind), [&] { return interpret(document); });
}

}  // namespace anfe
