#include "label_files.hpp"

#include <algorithm>

#include "anfe/base/csv.hpp"
#include "anfe/base/text.hpp"
#include "anfe/base/walk.hpp"

namespace anfe {

std::string read_label_file(const fs::path& file) {
  std::string text = read_file(file, max_csv_bytes);
  if (text.find('\0') != std::string::npos) throw Error("{}: not UTF-8 text; save it as UTF-8", file);
  return text;
}

void for_each_line(const fs::path& file, const std::function<void(const Words&)>& visit) {
  const std::string text = read_label_file(file);
  for (const std::string_view line : split(text, "\r\n")) {
    Words words = split(line, " \t,;|\"");
    for (std::string_view& word : words) word = trim(word);
    std::erase(words, "");
    if (!words.empty()) visit(words);
  }
}

Words::const_iterator find_image_name(const Words& words) {
  return std::ranges::find_if(words, [](std::string_view word) { return has_image_extension(word); });
}

}  // namespace anfe
