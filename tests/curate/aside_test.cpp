// What was set aside stays so, with its reasons, through further commands.
#include "fixture.hpp"

namespace anfe::test {
namespace {

using testing::Key;

class Aside : public Curate {
 protected:
  Aside() {
    for (int i = 0; i < 4; ++i) draw(fmt::format("in/{}.jpg", i), portrait(Label::male, i));
  }

  void clean(const std::string& arguments) const {
    must("anfe-dataset clean --detector none --no-cache " + arguments);
  }
};

TEST_F(Aside, AChildsImagesStaySoWhenBothOutputsAreCleanedAgain) {
  write("in/m.csv", "path,label,person,region\n0.jpg,m,1,NA\n1.jpg,m,1,NA\n2.jpg,m,2,NA\n");
  write("d.csv", "path,decision\n0.jpg,child\n");
  must("anfe-dataset apply in/m.csv d.csv -o r.csv");
  clean("r.csv r.aside.csv -o c.csv");
  EXPECT_THAT(column("c.csv", "region"), ElementsAre(Pair("in/2.jpg", "NA")));
  EXPECT_THAT(column("c.aside.csv", "reason"),
              ElementsAre(Pair("in/0.jpg", "minor"), Pair("in/1.jpg", "minor")));

  must("grep -v in/0.jpg r.aside.csv >without.csv");
  clean("r.csv without.csv -o d1.csv");
  EXPECT_THAT(column("d1.aside.csv", "reason"), ElementsAre(Pair("in/1.jpg", "minor")));

  write("new.csv", "path,label,person\nin/3.jpg,m,1\n");
  clean("r.aside.csv new.csv r.csv -o d2.csv --person-numbers shared");
  EXPECT_THAT(rows("d2.csv"), ElementsAre(Key("in/2.jpg")));
}

TEST_F(Aside, OneChildDecisionDoesNotEmptyAFolderOfMany) {
  must("mkdir -p set/male/images; cp in/* set/male/images");
  write("d.csv", "path,decision\nmale/images/0.jpg,child\n");
  must("anfe-dataset apply set d.csv -o r.csv");
  EXPECT_EQ(rows("r.csv").size(), 3);
}

TEST_F(Aside, ApplyKeepsWhatACopyIsOf) {
  draw("in/mirror.jpg", mirrored(resized(portrait(Label::male, 0), 0.8)));
  draw("in/small.jpg", resized(portrait(Label::male, 1), 0.8));
  clean("in -o c.csv");
  write("d.csv", "path,decision\nin/small.jpg,male\n");
  must("anfe-dataset apply c.aside.csv d.csv -o out/r.csv");
  EXPECT_THAT(read("out/r.aside.csv"), HasSubstr("near_duplicate,,../in/0.jpg\n"));
  EXPECT_THAT(read("out/r.csv"), Not(HasSubstr("duplicate")));
}

TEST_F(Aside, NothingIsAveragedFromItAndAveragesAreForTheUserAlone) {
  write("m.csv", "path,label,reason\nin/0.jpg,m,\nin/1.jpg,m,minor\n");
  const Outcome outcome =
      must("umask 022; anfe-dataset average m.csv -o out --faces-each 1 --detector none --no-cache");
  EXPECT_THAT(outcome.err, HasSubstr("left out 1 row set aside"));
  EXPECT_EQ(must("stat -c '%n %a' out/*/*").out, "out/male/01.jpg 600\n");
}

}  // namespace
}  // namespace anfe::test
