// What the names of a dataset's folders mean, in any layout.
#include "anfe/base/text.hpp"
#include "layouts.hpp"

namespace anfe {

bool is_split_name(std::string_view name) {
  static const std::set<std::string_view> splits = {"dev",  "eval",    "evaluation", "holdout",
                                                    "test", "testing", "train",      "training",
                                                    "val",  "valid",   "validation"};
  std::string word = lower_case(name);
  std::erase_if(word, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  for (const std::string_view ending : {"", "set", "data", "images"}) {
    if (word.ends_with(ending) && splits.contains(word.substr(0, word.size() - ending.size()))) return true;
  }
  return false;
}

std::vector<std::string> folders_between(const fs::path& folder, const std::string& file) {
  const auto names = split(std::string_view(file).substr(folder.native().size()), "/");
  return {names.begin(), names.end() - 1};
}

}  // namespace anfe
