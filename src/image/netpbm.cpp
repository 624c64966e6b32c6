#include "netpbm.hpp"

#include <algorithm>
#include <vector>

#include "anfe/base/text.hpp"

namespace anfe {
namespace {

/// The first words of the file, without comments.
std::vector<std::string_view> header_words(std::string_view bytes, std::size_t count) {
  std::vector<std::string_view> words;
  while (words.size() < count && !bytes.empty()) {
    const bool is_comment = bytes.front() == '#';
    const std::string_view word = bytes.substr(0, bytes.find_first_of(is_comment ? "\r\n" : " \t\r\n#"));
    if (!is_comment && !word.empty()) words.push_back(word);
    bytes.remove_prefix(std::max<std::size_t>(word.size(), 1));
  }
  words.resize(count);
  return words;
}

/// The header's "maxval", as it is written.
std::string_view maxval_in(std::string_view bytes) {
  if (!bytes.starts_with("P7")) return header_words(bytes, 4).back();
  const std::vector<std::string_view> words = header_words(bytes, 12);
  const auto name = std::find(words.begin(), words.end() - 1, "MAXVAL");
  return *name == "MAXVAL" ? *(name + 1) : "";
}

}  // namespace

std::optional<int> netpbm_white(std::string_view bytes) {
  const bool is_text = bytes.starts_with("P2") || bytes.starts_with("P3");
  const bool is_binary = bytes.starts_with("P5") || bytes.starts_with("P6") || bytes.starts_with("P7");
  if (!is_text && !is_binary) return std::nullopt;
  const std::int64_t white = parse_integer(maxval_in(bytes)).value_or(0);
  if (white < 1 || white > 65535 || (is_text && white <= 255)) return std::nullopt;
  return white;
}

}  // namespace anfe
