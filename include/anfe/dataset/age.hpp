#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "anfe/dataset/dataset.hpp"

namespace anfe {

inline constexpr int adult_age = 18;

/// "March 5, 1990[1]" gives "1990-03-05"; a partial date gives "1990-03" or "1990", and text without a year
/// nothing. Where the text offers a choice, the result keeps only what is sure, and the latest year.
std::string parse_birth_date(std::string_view text);

/// Whether someone born on that ISO date may be under `adult_age` today: a partial date counts as its last
/// day. False for an empty date.
bool may_be_minor(std::string_view birth_date, std::chrono::year_month_day today);

/// For each sample, why it may show a minor, or nothing: its `age`, or else an `age_band` that starts under
/// `adult_age`, or the `birth_date` in any row of its person. Throws for a cell that a spreadsheet has made
/// unreadable, since a child would else get through.
std::vector<std::string> find_minors(const std::vector<Sample>& samples, std::chrono::year_month_day today);

/// In UTC.
inline std::chrono::year_month_day date_today() {
  return std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now());
}

}  // namespace anfe
