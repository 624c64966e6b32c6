#include "anfe/inference/graph.hpp"
#include "anfe/weights/store.hpp"
#include "support/faces.hpp"

namespace anfe::test {
namespace {

using OtherToolsFolders = WithSample;

TEST_F(OtherToolsFolders, AreReadAsTheyAre) {
  const auto expect_found = [&](const fs::path& file, const std::string& name) {
    write(file, "other weights");
    for (fs::path given = file.parent_path(); !given.empty(); given = given.parent_path()) {
      const WeightsStore store({folder / given});
      const WeightsFile found = store.fetch(store.entry(name));
      EXPECT_EQ(found.path, folder / file);
      EXPECT_EQ(found.substitute, name != "genderage");
    }
  };
  expect_found(".insightface/models/buffalo_l/det_10g.onnx", "retinaface");
  expect_found(".insightface/models/buffalo_l/w600k_r50.onnx", "arcface");
  expect_found(".insightface/models/buffalo_l/genderage.onnx", "genderage");
  expect_found(".deepface/weights/facenet512_weights.onnx", "facenet512");
  expect_found(".deepface/weights/gender_model_weights.onnx", "vggface-gender");
  expect_found(".deepface/weights/face_detection_yunet_2023mar.onnx", "yunet");
  expect_found(".deepface/weights/centerface.onnx", "centerface");
  expect_found(".deepface/weights/dlib_face_recognition_resnet_model_v1.dat", "dlib");
  expect_found(".deepface/weights/shape_predictor_5_face_landmarks.dat", "dlib-landmarks");
}

TEST_F(OtherToolsFolders, GiveABaselineWithFurtherOutputs) {
  GraphBuilder graph({any_size, 3, 96, 96});
  const std::string colours = graph.add("Flatten", {graph.add("GlobalAveragePool", {GraphBuilder::input()})});
  const std::string zeros = graph.add("Mul", {colours, graph.weights({{}, {0}})});
  write("buffalo_l/genderage.onnx",
        graph.finish(graph.add("Add", {zeros, graph.weights({{3}, {2, -1, 0.5}})})));
  write("more.json", R"({"models": {"age-first": {"like": "genderage", "outputs": ["age", "male", "female"]},
                                    "two": {"like": "genderage", "outputs": ["male", "female"]},
                                    "second": {"like": "genderage", "output": 1},
                                    "one": {"like": "genderage", "outputs": ["age", "male"]}}})");
  const std::string eval =
      "anfe-eval test -m model.json --no-cache -o results.json --models . --catalogue more.json --baseline ";
  must("anfe-build train -o model.json --detector none --embedder lbp --no-cache");
  must(eval + "genderage,age-first");
  const Json log_odds = json("results.json")["images"][0]["log_odds"];
  EXPECT_EQ(log_odds["genderage/baseline/all"], 3);
  EXPECT_EQ(log_odds["age-first/baseline/all"], 1.5);
  expect_failure(eval + "two", 1, "has 3 values a face, and the catalogue's 'outputs' names 2");
  expect_failure(eval + "second", 1, "it has only 1 output");
  expect_failure(eval + "one", 1, "must list female and male");
}

}  // namespace
}  // namespace anfe::test
