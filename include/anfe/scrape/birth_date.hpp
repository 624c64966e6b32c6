#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace anfe::scrape {

inline constexpr int adult_age = 18;

/// "March 5, 1990[1]" gives "1990-03-05"; a partial date gives "1990-03" or "1990", and text without a year
/// nothing. Where the text offers a choice, the result keeps only what is sure, and the latest year.
std::string parse_birth_date(std::string_view text);

/// Whether someone born on that ISO date may be under `adult_age` today: a partial date counts as its last
/// day. False for an empty date.
bool may_be_minor(std::string_view birth_date, std::chrono::year_month_day today);

}  // namespace anfe::scrape
