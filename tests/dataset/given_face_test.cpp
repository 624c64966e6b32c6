#include "anfe/dataset/given_face.hpp"

#include "support/commands.hpp"

namespace anfe::test {
namespace {

using testing::ElementsAre;

class GivenFaces : public InFolder {
 protected:
  GivenFaces() {
    for (const char* name : {"a.jpg", "b.jpg", "img_align_celeba/a.jpg"}) write(name, name);
  }

  Dataset load(const std::string& manifest, std::optional<Boxes> boxes = {}) const {
    write("m.csv", manifest);
    return load_dataset({folder / "m.csv"}, {.boxes = boxes});
  }

  /// The face of one row with these further columns.
  std::string face(const std::string& header, const std::string& cells,
                   std::optional<Boxes> boxes = {}) const {
    return load("path,label," + header + "\na.jpg,f," + cells, boxes).samples.at(0).cell(given_face_column);
  }
};

TEST_F(GivenFaces, EverySpellingGivesTheSameBox) {
  for (const char* header : {"x,y,width,height", "X,Y,W,H", "left,top,width,height", "x_1,y_1,width,height",
                             "bbox_x,bbox_y,bbox_w,bbox_h", "x_min,y_min,w,h"})
    EXPECT_EQ(face(header, "10,20,30.0,40"), "10 20 30 40") << header;
  for (const char* header : {"x_min,y_min,x_max,y_max", "xmin,ymin,xmax,ymax", "x1,y1,x2,y2", "x0,y0,x1,y1",
                             "left,top,right,bottom", "face_x0,face_y0,face_x1,face_y1"})
    EXPECT_EQ(face(header, "10,20,40,60"), "10 20 30 40") << header;
  EXPECT_EQ(face("x_center,y_center,width,height", "25,40,30,40"), "10 20 30 40");
  EXPECT_EQ(face("width,height,xmin,ymin,xmax,ymax", "640,480,10,20,40,60"), "10 20 30 40");
}

TEST_F(GivenFaces, LandmarksComeFromTenColumnsOrOneCell) {
  const std::string celeba =
      "lefteye_x,lefteye_y,righteye_x,righteye_y,nose_x,nose_y,leftmouth_x,leftmouth_y,rightmouth_x,"
      "rightmouth_y";
  EXPECT_EQ(face(celeba, "1,2,3,4,5,6,7,8,9,10"), "1 2 3 4 5 6 7 8 9 10");
  EXPECT_EQ(face("x,y,w,h,landmarks", "0,0,20,20,\"[1,2,3,4,5,6,7,8,9,10.5]\""),
            "0 0 20 20 1 2 3 4 5 6 7 8 9 10.5");
  EXPECT_EQ(face("x,y,w,h,landmarks", "0,0,20,20,Eiffel Tower"), "0 0 20 20");
}

TEST_F(GivenFaces, OtherPositionsAreNoBox) {
  EXPECT_EQ(face("x,y,dx,dy", "10,20,30,40"), "");
  EXPECT_EQ(face("x1,y1,x2,y2,x3,y3", "10,20,30,40,50,60"), "");
  EXPECT_EQ(face("width,height", "640,480"), "");
  for (const char* missing : {",,,", "NA,NA,NA,NA", "0,0,0,0", "-1,-1,-1,-1"})
    EXPECT_EQ(face("x1,y1,x2,y2", missing), "") << missing;
  const std::string aligned = "path,label,x_1,y_1,width,height\nimg_align_celeba/a.jpg,f,95,71,226,313";
  EXPECT_FALSE(has_given_face(load(aligned).samples.at(0)));
}

TEST_F(GivenFaces, AnfesOwnDetectionsCountOnlyOnRequest) {
  const std::string header = "status,x,y,width,height,score", cells = "ok,10,20,30,40,0.9";
  EXPECT_EQ(face(header, cells), "");
  EXPECT_EQ(face(header, cells, Boxes::use), "10 20 30 40");
  EXPECT_EQ(face("x,y,w,h", "10,20,30,40", Boxes::ignore), "");
}

TEST_F(GivenFaces, WhatIsUnclearOrDamagedIsRefused) {
  EXPECT_THAT(error_of([&] { face("x,y,w,h", "0.5,0.5,0.2,0.3"); }), HasSubstr("corner or its centre"));
  EXPECT_EQ(face("left,top,w,h", "0.5,0.5,0.2,0.3"), "0.5 0.5 0.2 0.3");
  for (const char* cells : {"10,20,wide,40", "10,20,1e30,40", "10,20,,40\nb.jpg,m,1,2,30,40"})
    EXPECT_THAT(error_of([&] { face("x,y,w,h", cells); }), testing::ContainsRegex("m.csv.*a.jpg.*column w"));
  EXPECT_THAT(error_of([&] { face("given_face", "1 2 3"); }), HasSubstr("4, 10 or 14"));
}

TEST_F(GivenFaces, RowsOfOneImageAreDifferentFacesInAnyOrder) {
  const std::string manifest =
      "path,label,x,y,w,h,site\n"
      "a.jpg,m,50,0,40,40,north\n"
      "a.jpg,f,0,0,40,40,north\n"
      "a.jpg,f,0.0,0,40,40,north\n"
      "b.jpg,f,0,0,40,40,south\n"
      "b.jpg,m,0,0,40,40,south\n";
  const Dataset dataset = load(manifest);
  ASSERT_EQ(dataset.samples.size(), 2U);
  EXPECT_EQ(dataset.samples[0].label, Label::female);
  EXPECT_EQ(dataset.omitted.repeats, 1U);
  EXPECT_EQ(dataset.omitted.conflicting_labels, 1U);
  EXPECT_THAT(group_columns(dataset.samples), ElementsAre("site"));
}

TEST_F(GivenFaces, AnEditedBoxOverridesTheOneThatAnfeWrote) {
  EXPECT_EQ(face("given_face,x,y,w,h", "1 2 30 40,5,6,30,40"), "5 6 30 40");
  EXPECT_EQ(face("given_face,x,y,w,h", "1 2 30 40,,,,\nb.jpg,m,,5,6,30,40"), "");
  EXPECT_EQ(face("given_face", "1 2 30 40"), "1 2 30 40");
}

}  // namespace
}  // namespace anfe::test
