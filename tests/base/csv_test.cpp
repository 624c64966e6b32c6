#include "anfe/base/csv.hpp"

#include <random>

#include "support/commands.hpp"

namespace anfe::test {
namespace {

using Cells = std::vector<std::vector<std::string>>;

Cells read_all(const std::string& text) {
  CsvReader rows(text, "list.csv", {{"path"}, {"label"}});
  Cells cells;
  while (rows.next()) cells.push_back({rows.cell(rows.column({"path"})), rows.cell(rows.column({"label"}))});
  return cells;
}

TEST(Csv, ReadsATableAsSpreadsheetsSaveIt) {
  const Cells clean = {{"a b.jpg", "female"}, {"c.jpg", "male"}};
  for (const char* text : {
           "path,label\na b.jpg,female\nc.jpg,male",
           "\xEF\xBB\xBFpath;label\r\na b.jpg;female\r\nc.jpg;male\r\n",
           "sep=;\nPath;LABEL\ra b.jpg;female\rc.jpg;male\r",
           "Faces, March\n\nlabel\tpath\t\n\t\t\nfemale\ta b.jpg\t\nmale\tc.jpg\t\n\n",
           "\"path\", \"label\"\n \"a b.jpg\" , female \npath,label\nc.jpg,male,,\n",
       }) {
    EXPECT_EQ(read_all(text), clean) << text;
  }
}

TEST(Csv, NamesTheLineAndCauseOfAFault) {
  const auto error = [](const std::string& text) { return error_of([&] { read_all(text); }); };
  EXPECT_THAT(error("path,label\na.jpg,f\n\"b.jpg,m\n"), HasSubstr("list.csv, line 3: a quotation mark"));
  EXPECT_THAT(error("path,label\na,b.jpg,f\n"), HasSubstr("line 2: more cells"));
  EXPECT_THAT(error("path,label,Label\n"), HasSubstr("'label' stands twice"));
  EXPECT_THAT(error("a.jpg,female\n"), HasSubstr("no header row with the columns path, label"));
  EXPECT_THAT(error(std::string("p\0a\0", 4)), HasSubstr("not UTF-8"));
}

TEST(Csv, GuardsFormulasButNotNumbers) {
  EXPECT_EQ(csv_line({"=1+1", "@x", "-0.5", "a\"b"}), "'=1+1,'@x,-0.5,\"a\"\"b\"\n");
  EXPECT_EQ(path_cell("=1+1.jpg"), "./=1+1.jpg");
}

TEST(Csv, AnyCellSurvivesARoundTrip) {
  std::mt19937 random(1);
  const std::string alphabet = "a1,;\t\"'=-+ \n\r\xFF";
  for (int trial = 0; trial < 2000; ++trial) {
    std::string cell;
    for (auto length = random() % 6; length > 0; --length) cell += alphabet[random() % alphabet.size()];
    ASSERT_EQ(read_all("path,label\n" + csv_line({cell, "x"})), (Cells{{cell, "x"}}));
  }
}

}  // namespace
}  // namespace anfe::test
