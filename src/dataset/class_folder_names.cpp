// Which folders are named for a class. A person's name may hold a class word too, as "Man Ray" and
// "John F Kennedy" do, so a folder is judged together with those beside it.
#include <algorithm>
#include <set>

#include "anfe/base/text.hpp"
#include "anfe/base/walk.hpp"
#include "anfe/dataset/split_names.hpp"
#include "folders.hpp"

namespace anfe {
namespace {

bool is_numeral(char c) { return c >= '0' && c <= '9'; }
bool is_small(char c) { return c >= 'a' && c <= 'z'; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

/// In lower case: "MaleFaces_02" gives male, faces and 02. Bytes outside ASCII count as letters.
std::vector<std::string> words_in_name(const std::string& name) {
  const auto is_in_word = [](char c) {
    return is_numeral(c) || is_small(c) || is_capital(c) || static_cast<unsigned char>(c) >= 0x80;
  };
  std::vector<std::string> words;
  char before = ' ';
  for (const char c : name) {
    if (is_in_word(c)) {
      if (!is_in_word(before) || is_numeral(c) != is_numeral(before) || (is_capital(c) && is_small(before)))
        words.emplace_back();
      words.back() += lower_case({&c, 1});
    }
    before = c;
  }
  return words;
}

/// How a folder's name tells its class.
enum class Sign { none, whole_name, word, initial };

struct NamedFolder : ClassFolder {
  Sign sign = Sign::none;
  std::vector<std::string> other_words;  ///< neither the class nor the split
};

/// The class of the one word that names one: not so "men_and_women" or "not_male".
NamedFolder read_words(const fs::path& folder) {
  static const std::set<std::string> reversals = {"no", "non", "not", "fe", "wo"};  // "FeMale"
  NamedFolder named{{folder}};
  const std::vector<std::string> words = words_in_name(folder.filename());
  for (const std::string& word : words) {
    const bool is_at_an_end = &word == &words.front() || &word == &words.back();
    const Label label = word.size() > 1 || is_at_an_end ? parse_label(word) : Label::unknown;
    if (reversals.contains(word) || (label != Label::unknown && named.sign != Sign::none)) return {{folder}};
    if (label != Label::unknown) {
      named.label = label;
      named.sign = word.size() > 1 ? Sign::word : Sign::initial;
    } else if (is_split_name(word)) {
      named.split = word;
    } else {
      named.other_words.push_back(word);
    }
  }
  return named;
}

NamedFolder read_name(const fs::path& folder, const LabelReader& label_of) {
  const Label label = label_of(folder.filename().native());
  return label == Label::unknown ? read_words(folder) : NamedFolder{{folder, label}, Sign::whole_name};
}

/// Such a folder is no class, whatever its name.
bool holds_both_classes(const fs::path& folder) {
  PerLabel<bool> found;
  for (const fs::path& inner : list_subfolders(folder)) {
    const NamedFolder named = read_words(inner);
    if (named.sign == Sign::word) found[named.label] = true;
  }
  return found.female && found.male;
}

bool is_numeric_word(const std::string& word) { return is_numeral(word.front()); }

/// The subfolders of one folder.
class Siblings {
 public:
  explicit Siblings(const std::vector<NamedFolder>& folders) : count_(folders.size()) {
    for (const NamedFolder& folder : folders) {
      single_letters_ += folder.path.filename().native().size() == 1 && folder.sign == Sign::none;
      if (folder.sign == Sign::none) continue;
      ++named_;
      other_words_[folder.label].insert(folder.other_words);
    }
  }

  bool is_class(const NamedFolder& folder) const {
    const std::string name = folder.path.filename();
    switch (folder.sign) {
      case Sign::whole_name:
        if (parse_label(name) == Label::unknown) return !holds_both_classes(folder.path);
        return name.size() > 1 || single_letters_ <= 2;  // not the F and M of an alphabet
      case Sign::word:
        return (says_nothing_else(folder) || has_counterpart(folder) ||
                (has_both() && 2 * named_ > count_)) &&
               !holds_both_classes(folder.path);
      case Sign::initial:
        return has_both() && named_ == count_;
      case Sign::none:
        break;
    }
    return false;
  }

  /// Where a class has several folders, each may be a person's. Two or three numbered ones are batches.
  std::string person_of(const NamedFolder& folder) const {
    const std::size_t of_class = other_words_[folder.label].size();
    if (of_class < 2 || folder.other_words.empty()) return "";
    if (!std::ranges::all_of(folder.other_words, is_numeric_word)) return join(folder.other_words, " ");
    constexpr std::size_t fewest_numbered_persons = 5;
    return of_class >= fewest_numbered_persons ? folder.path.filename().native() : "";
  }

 private:
  static bool says_nothing_else(const NamedFolder& folder) {
    return std::ranges::all_of(folder.other_words, [](const std::string& word) {
      return is_numeric_word(word) || is_heap_name(word);
    });
  }

  bool has_counterpart(const NamedFolder& folder) const {
    return other_words_.female.contains(folder.other_words) && other_words_.male.contains(folder.other_words);
  }

  bool has_both() const { return !other_words_.female.empty() && !other_words_.male.empty(); }

  std::size_t count_;
  std::size_t named_ = 0;
  std::size_t single_letters_ = 0;  // that are no class
  PerLabel<std::set<std::vector<std::string>>> other_words_;
};

}  // namespace

std::vector<ClassFolder> find_class_folders(const fs::path& parent, const LabelReader& label_of) {
  std::vector<NamedFolder> folders;
  for (const fs::path& folder : list_subfolders(parent)) folders.push_back(read_name(folder, label_of));
  const Siblings siblings(folders);
  std::vector<ClassFolder> classes;
  for (const NamedFolder& folder : folders) {
    if (siblings.is_class(folder))
      classes.push_back({folder.path, folder.label, folder.split, siblings.person_of(folder)});
  }
  return classes;
}

}  // namespace anfe
