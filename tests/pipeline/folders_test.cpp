#include "support/faces.hpp"

namespace anfe::test {
namespace {

/// The sample's two parts have the same file names.
using EmbeddingFolders = WithSample;

TEST_F(EmbeddingFolders, OfDifferentImagesAreNotShardsOfOneDataset) {
  must("mkdir other; cp -r test other/train; anfe-embed train -o mixed --shard 0/2 $QUICK");
  for (const char* second : {"test", "other/train"}) {
    must(fmt::format("anfe-embed {} -o mixed --shard 1/2 $QUICK", second));
    expect_failure("anfe-build mixed -o model.json", 1, "made from another list of images");
  }
  must("cp -r train moved; anfe-embed moved -o mixed --shard 1/2 $QUICK; anfe-build mixed -o model.json");
}

TEST_F(EmbeddingFolders, OfDifferentImagesAreJoined) {
  must("anfe-embed train -o a $QUICK; anfe-embed test -o b $QUICK");
  EXPECT_THAT(must("anfe-build a b -o model.json").out, HasSubstr("30 female and 30 male"));
  EXPECT_EQ(json("model.json")["settings"]["datasets"].size(), 2U);
  expect_failure("cp -r a c; anfe-build a c -o model.json", 1, "is repeated");
}

TEST_F(EmbeddingFolders, CountAnImageOnceThatBothHave) {
  must("anfe-embed train -o a $QUICK; anfe-embed train test -o b $QUICK");
  EXPECT_THAT(must("anfe-build a b -o model.json").out, HasSubstr("30 female and 30 male"));
}

TEST_F(EmbeddingFolders, KeepNoArrayOfAnEarlierIndex) {
  must("anfe-embed train -o vectors $QUICK; rm train/male/01.jpg");
  const std::string again = "anfe-embed train -o vectors --detector hog --embedder lbp --no-cache";
  must("cp vectors/dinov2.npy vectors/mine.npy");
  expect_failure(again, 2, "mine.npy");
  must("rm vectors/mine.npy");
  EXPECT_THAT(must(again).err, HasSubstr("dinov2.npy"));
  EXPECT_EQ(must("ls vectors/*.npy").out, "vectors/lbp.npy\n");
}

using OtherLandmarks = WithSample;

TEST_F(OtherLandmarks, AreMarkedAndTakeNoVectorsFromTheCache) {
  ANFE_NEEDS("ANFE_MODELS");
  const std::string options = " --detector yunet --embedder dlib --cache cache";
  const std::string evaluate = "anfe-eval test -m model.json -o results.json" + options;
  must("anfe-build train -o model.json --sizes 5" + options);
  EXPECT_THAT(must(evaluate).out, Not(HasSubstr("dlib*")));
  must(
      "mkdir own; ln -s \"$ANFE_MODELS\"/{yunet,dlib_face}* own; "
      "{ cat \"$ANFE_MODELS\"/shape_predictor_5_face_landmarks.dat; echo; } > "
      "own/shape_predictor_5_face_landmarks.dat");
  EXPECT_THAT(must(evaluate + " --models own").out, HasSubstr("dlib*"));
  EXPECT_EQ(json("results.json")["times"]["dlib"]["count"], 30);
}

}  // namespace
}  // namespace anfe::test
