#include "anfe/dataset/age.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "anfe/base/error.hpp"
#include "anfe/base/text.hpp"
#include "anfe/dataset/persons.hpp"

namespace anfe {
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

/// The lowest age that "25", "10-19", "(15, 20)", "70+" or "under 18" allows. A negative one means unknown.
std::optional<double> lowest_age(const Sample& sample, const std::string& column) {
  const std::string& text = sample.cell(column);
  if (const auto age = parse_number(text); age && *age < 200) return *age < 0 ? std::nullopt : age;
  const std::vector<std::string> words = words_of(text);
  const auto belongs_to_date = [](const std::string& word) {
    return month_of(word) != 0 || (is_digit(word[0]) && word.size() > 3);
  };
  if (std::ranges::any_of(words, belongs_to_date) || std::ranges::count(text, '/') > 1) {
    throw Error("{}: the {} '{}' looks like a date; have the spreadsheet keep that column as text",
                sample.path, column, text);
  }
  const auto number = std::ranges::find_if(words, [](const std::string& word) { return is_digit(word[0]); });
  if (number == words.end()) return std::nullopt;
  return text.starts_with('<') || words.front() == "under" ? 0 : parse_number(*number);
}

std::string birth_date_of(const Sample& sample) {
  const std::string& text = sample.cell("birth_date");
  std::string date = parse_birth_date(text);
  if (date.empty() && std::ranges::any_of(text, is_digit)) {
    throw Error("{}: the birth_date '{}' has no year of four digits; write it like 1990-03-05", sample.path,
                text);
  }
  return date;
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
  const bool has_time = after_year.size() > 3 && text.find(':') != std::string_view::npos;
  if (before_year.empty() && (after_year.size() == 2 || has_time))
    return iso_date(year, after_year[0], after_year[1]);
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

std::vector<std::string> find_minors(const std::vector<Sample>& samples, chrono::year_month_day today) {
  std::vector<std::string> evidence(samples.size());
  std::map<std::string, std::string> by_person;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const Sample& sample = samples[i];
    const std::string column = lowest_age(sample, "age") ? "age" : "age_band";
    if (lowest_age(sample, column).value_or(adult_age) < adult_age)
      evidence[i] = column + " " + sample.cell(column);
    if (const std::string date = birth_date_of(sample); may_be_minor(date, today)) {
      evidence[i] = "born " + date;
      if (!sample.person.empty()) by_person[person_key(sample)] = evidence[i];
    }
  }
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (evidence[i].empty() && by_person.contains(person_key(samples[i])))
      evidence[i] = by_person.at(person_key(samples[i]));
  }
  return evidence;
}

}  // namespace anfe
