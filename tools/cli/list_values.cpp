#include "cli/list_values.hpp"

#include <algorithm>
#include <span>

#include "anfe/base/file.hpp"

namespace anfe::cli {
namespace {

using Words = std::span<const std::string>;

/// An option that takes several values, and the words between its first value and the next option.
struct List {
  const CLI::Option* option;
  std::string first_value;
  Words words;
  std::size_t values = 0;  ///< so many of `words` are values
};

struct Line {
  std::vector<List> lists;
  bool has_free_words = false;  ///< positional arguments that follow no list
};

bool is_option(const std::string& word) { return word.size() > 1 && word.starts_with('-'); }

/// The option that `word` names, if its value is the next word. In `-qj 4`, that is `-j`.
const CLI::Option* option_awaiting_value(const CLI::App& command, const std::string& word) {
  const auto with_value = [&](const std::string& name) {
    const CLI::Option* option = command.get_option_no_throw(name);
    return option && option->get_items_expected_min() > 0 ? option : nullptr;
  };
  if (word.starts_with("--")) return with_value(word);
  for (std::size_t i = 1; i < word.size(); ++i) {
    if (const CLI::Option* option = with_value({'-', word[i]}))
      return i + 1 == word.size() ? option : nullptr;
  }
  return nullptr;
}

Line find_lists(const CLI::App& command, Words words) {
  Line line;
  for (auto next = words.begin(); next != words.end();) {
    const std::string& word = *next++;
    line.has_free_words |= word == "--" ? next != words.end() : !is_option(word);
    if (word == "--") break;
    if (!is_option(word)) continue;

    List list{option_awaiting_value(command, word)};
    if (list.option && next != words.end()) {
      list.first_value = *next++;
    } else if (const std::size_t equals = word.find('='); equals != std::string::npos) {
      list = {command.get_option_no_throw(word.substr(0, equals)), word.substr(equals + 1)};
    }
    if (!list.option || list.option->get_multi_option_policy() != CLI::MultiOptionPolicy::TakeAll) continue;
    list.words = {next, std::find_if(next, words.end(), is_option)};
    list.values = list.words.size();
    next += std::ssize(list.words);
    if (!list.words.empty()) line.lists.push_back(std::move(list));
  }
  return line;
}

/// A file is like one with the same extension, and a name like another that is no path.
bool looks_like_a_value(const List& list, const fs::path& word) {
  const std::string type = list.option->get_type_name();
  if (type == "PATH" || type == "DATASET") return true;  // it takes whatever the positional arguments take
  if (word.extension() != fs::path(list.first_value).extension()) return false;
  std::error_code ignored;
  return word.has_extension() || (word != "-" && !word.has_parent_path() && !fs::exists(word, ignored));
}

/// Leaves some of the lists' words to `positional`, which has no others.
void leave_room_for(const CLI::Option& positional, std::vector<List>& lists) {
  for (List& list : lists) {
    const auto is_value = [&](const std::string& word) { return looks_like_a_value(list, word); };
    list.values = std::ranges::find_if_not(list.words, is_value) - list.words.begin();
  }
  const auto leaves_words = [](const List& list) { return list.values < list.words.size(); };
  const auto sources = std::ranges::count_if(lists, leaves_words);
  if (sources == 1 || (sources == 0 && !positional.get_required())) return;
  List& list = lists.front();
  if (lists.size() > 1 || list.words.size() > 1) {
    throw UsageError("'{0}' may belong to {1} or to {2}; put {2} first, or after '--'", list.words.front(),
                     list.option->get_name(), positional.get_name());
  }
  list.values = 0;  // the only word that there is
}

}  // namespace

std::vector<std::string> with_options_repeated(const CLI::App& command,
                                               const std::vector<std::string>& words) {
  Line line = find_lists(command, words);
  const auto positionals =
      command.get_options([](const CLI::Option* option) { return option->get_positional(); });
  if (!line.has_free_words && !positionals.empty() && !line.lists.empty())
    leave_room_for(*positionals.front(), line.lists);

  std::vector<std::string> result = words;
  for (const List& list : line.lists) {
    for (const std::string& value : list.words.first(list.values))
      result[&value - words.data()] = list.option->get_name() + '=' + value;
  }
  return result;
}

}  // namespace anfe::cli
