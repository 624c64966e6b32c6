// The C++ interface, as a program calls it.
#include <opencv2/core.hpp>

#include "anfe/anfe.hpp"
#include "anfe/image/codec.hpp"
#include "support/faces.hpp"

namespace anfe {
namespace {

using testing::HasSubstr;

class Library : public test::WithSample {
 protected:
  const PipelineOptions offline{
      .detectors = {"hog"}, .embedders = std::vector<std::string>{"anfenet"}, .use_cache = false};
};

TEST_F(Library, PredictsTheSameFromAFileAndFromItsPixels) {
  const Predictor predictor("fast", offline);
  const Prediction from_file = predictor.predict(folder / "test/female/01.jpg");
  ASSERT_EQ(from_file.status, Status::ok);
  EXPECT_EQ(from_file.faces.at(0).label, Label::female);
  EXPECT_EQ(predictor.predict(read_image(from_file.path).pixels).faces.at(0).p_female,
            from_file.faces[0].p_female);
  EXPECT_EQ(predictor.predict("absent.jpg").status, Status::unreadable);
  EXPECT_THAT(test::error_of([&] { predictor.predict(cv::Mat(9, 9, CV_32FC3)); }), HasSubstr("8 bits"));
}

TEST_F(Library, BuildsAndEvaluatesInSilenceAndChangesNothingElse) {
  const int threads = cv::getNumThreads();
  testing::internal::CaptureStderr();
  const Model model = build(embed(folder / "train", offline));
  const Results results = evaluate(folder / "test", model, offline);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(cv::getNumThreads(), threads);
  EXPECT_GE(results.row_of(results.main).metrics.accuracy, 0.9);
}

TEST_F(Library, NamesOptionsWhereTheCommandsNameFlags) {
  const Model model = build(folder / "train", offline);
  EXPECT_THAT(test::error_of([&] { evaluate(folder / "train", model, offline); }),
              HasSubstr("pass `keep_trained`"));
  save_model(folder / "model.json", model);
  expect_failure("anfe-eval train -m model.json", 1, "pass --keep-trained");
}

TEST_F(Library, SavesOverNoFileOfAnotherKind) {
  const Model model = build(folder / "train", offline);
  const std::string photo = read("test/male/01.jpg");
  EXPECT_NE(test::error_of([&] { save_model(folder / "test/male/01.jpg", model); }), "");
  EXPECT_EQ(read("test/male/01.jpg"), photo);
}

TEST_F(Library, StopsOnlyTheWorkThatWasInterrupted) {
  const Predictor predictor("fast", offline);
  std::stop_source stop;
  stop.request_stop();
  {
    const InterruptScope scope(stop.get_token());
    EXPECT_THROW(predictor.predict_all({folder / "test"}), Interrupted);
  }
  EXPECT_EQ(predictor.predict_all({folder / "test/male"}).size(), 15U);
}

}  // namespace

}  // namespace anfe
