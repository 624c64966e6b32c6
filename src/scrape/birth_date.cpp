#include "anfe/scrape/birth_date.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "anfe/base/text.hpp"

namespace anfe::scrape {
namespace {

namespace chrono = std::chrono;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return c >= 'a' && c <= 'z'; }

/// Runs of digits and runs of letters, in lower case, without footnote marks such as "[1]".
std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  bool in_footnote = false;
  char previous = ' ';
  for (const char c : lower_case(text)) {
    if (c == '[' || c == ']') in_footnote = c == '[';
    if (!in_footnote && (is_digit(c) || is_letter(c))) {
      if (is_digit(c) ? !is_digit(previous) : !is_letter(previous)) words.emplace_back();
      words.back() += c;
    }
    previous = c;
  }
  return words;
}

/// From 1, or 0 for any other word. Three letters are enough.
int month_of(std::string_view word) {
  constexpr std::array<std::string_view, 12> names = {"january",   "february", "march",    "april",
                                                      "may",       "june",     "july",     "august",
                                                      "september", "october",  "november", "december"};
  for (int i = 0; i < 12; ++i) {
    if (word.size() >= 3 && names[i].starts_with(word)) return i + 1;
  }
  return 0;
}

std::string iso_date(int year, int month, int day) {
  if (month < 1 || month > 12) return std::to_string(year);
  if (!(chrono::year(year) / month / day).ok()) return fmt::format("{}-{:02}", year, month);
  return fmt::format("{}-{:02}-{:02}", year, month, day);
}

}  // namespace

std::string parse_birth_date(std::string_view text) {
  std::vector<int> years, months, before_year, after_year;  // the last two: numbers of one or two digits
  for (const std::string& word : words_of(text)) {
    if (const int month = month_of(word)) months.push_back(month);
    if (!is_digit(word[0]) || word.size() > 4) continue;
    const int number = std::stoi(word);
    if (number >= 1800) years.push_back(number);
    if (word.size() <= 2) (years.empty() ? before_year : after_year).push_back(number);
  }
  if (years.empty()) return "";
  const int year = std::ranges::max(years);
  if (years.size() > 1 || months.size() > 1) return iso_date(year, 0, 0);
  if (!months.empty()) return iso_date(year, months[0], before_year.size() == 1 ? before_year[0] : 0);
  if (before_year.empty() && after_year.size() == 2) return iso_date(year, after_year[0], after_year[1]);
  return iso_date(year, 0, 0);
}

bool may_be_minor(std::string_view birth_date, chrono::year_month_day today) {
  // ISO dates sort as text, and "~" puts a partial one after all the days that it stands for.
  const std::string last_day = std::string(birth_date) + (birth_date.size() < 10 ? "~" : "");
  const std::string youngest_adult =
      fmt::format("{:04}-{:02}-{:02}", static_cast<int>(today.year()) - adult_age,
                  static_cast<unsigned>(today.month()), static_cast<unsigned>(today.day()));
  return !birth_date.empty() && last_day > youngest_adult;
}

}  // namespace anfe::scrape
