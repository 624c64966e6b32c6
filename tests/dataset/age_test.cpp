#include "anfe/dataset/age.hpp"

#include "support/commands.hpp"

namespace anfe::test {
namespace {

std::string evidence(const std::map<std::string, std::string>& columns) {
  using namespace std::chrono;
  return find_minors({{.path = "a.jpg", .columns = columns}}, 2026y / June / 15).front();
}

TEST(Minors, AnAgeOrABandThatStartsUnderEighteenCounts) {
  for (const char* age : {"0", "17", "17.9", "17,5", "10-19", "(15, 20)", "<18", "Under 18"})
    EXPECT_NE(evidence({{"age_band", age}}), "") << age;
  for (const char* age : {"18", "18.0", "20-29", "(25, 32)", "70+", "more than 70", "-1", "unknown", ""})
    EXPECT_EQ(evidence({{"age", age}}), "") << age;
  EXPECT_EQ(evidence({{"age", "19"}, {"age_band", "10-19"}}), "");
  EXPECT_EQ(evidence({{"age", "12"}, {"birth_date", "1950"}}), "age 12");
}

TEST(Minors, ABirthDateCountsHoweverASpreadsheetWroteIt) {
  for (const char* date : {"2010-03-05", "3/5/2010", "05.03.2010", "2010-03-05 00:00:00", "5 Mar 2010"})
    EXPECT_THAT(evidence({{"birth_date", date}}), HasSubstr("born 2010")) << date;
  for (const char* date : {"3/5/1990", "2008-06-15 00:00:00", "unknown"})
    EXPECT_EQ(evidence({{"birth_date", date}}), "") << date;
}

TEST(Minors, ACellThatLostItsMeaningStopsTheRun) {
  for (const char* date : {"3/5/10", "05-Mar-10", "40242"})
    EXPECT_THAT(error_of([&] { evidence({{"birth_date", date}}); }), HasSubstr("a.jpg: the birth_date"))
        << date;
  for (const char* band : {"Oct-19", "2026-10-19", "46314", "10/19/26"})
    EXPECT_THAT(error_of([&] { evidence({{"age_band", band}}); }), HasSubstr("looks like a date")) << band;
}

}  // namespace
}  // namespace anfe::test
