#include "anfe/base/json.hpp"
#include "support/commands.hpp"

namespace anfe::test {
namespace {

class Stats : public InFolder {
 protected:
  Stats() {
    must("touch a.jpg b.jpg c.jpg d.jpg");
    write("m.csv",
          "path,label,person,split,age_band,url\na.jpg,female,A,train,10-19,u\nb.jpg,male,A,test,3-9,u\n"
          "c.jpg,male,B,test,3-9,u\nd.jpg,,,test,,u\ngone.jpg,male\n");
  }
};

TEST_F(Stats, CountsByClassPartPersonAndGroup) {
  EXPECT_EQ(must("anfe-dataset stats m.csv --format csv").out,
            "column,value,images,female,male,unlabelled,persons\nall,,4,1,2,1,2\n"
            "split,test,3,0,2,1,2\nsplit,train,1,1,0,0,1\n"
            "images_per_person,1,1,0,1,0,1\nimages_per_person,2,2,1,1,0,1\nimages_per_person,,1,0,0,1,0\n"
            "age_band,3-9,2,0,2,0,2\nage_band,10-19,1,1,0,0,1\nage_band,,1,0,0,1,0\n");
  EXPECT_THAT(must("anfe-dataset stats m.csv").out, HasSubstr("1 person in more than one split"));
  expect_failure("anfe-dataset stats m.csv --by height", 2, "column 'height'");
}

TEST_F(Stats, WritesJson) {
  const Json stats = Json::parse(must("anfe-dataset stats m.csv --by person --format json").out);
  EXPECT_EQ(stats["counts"][1]["value"], "A");
  EXPECT_EQ(stats["counts"][1]["images"], 2);
  EXPECT_EQ(stats["persons_with_both_labels"], 1);
  EXPECT_EQ(stats["omitted"]["missing_files"], 1);
}

}  // namespace
}  // namespace anfe::test
