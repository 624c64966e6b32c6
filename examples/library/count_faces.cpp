// Counts the faces of each label in a folder, with the fast model: count_faces FOLDER
#include <anfe/dataset/image_paths.hpp>
#include <anfe/experiment/predict.hpp>
#include <iostream>
#include <map>

int main(int argc, char** argv) try {
  anfe::ImagePaths paths({argv + 1, argv + argc}, '\n');
  anfe::Predictor predictor({.model = {.path = "fast"}}, {.detectors = {"hog"}, .use_cache = false});

  std::map<std::string, int> counts;
  predictor.run([&] { return paths.next(); }, paths.count(),
                [&](const anfe::Prediction& prediction, const auto& /*image*/) {
                  // This part runs on many threads. What it returns runs on one at a time, in the images'
                  // order.
                  return [&counts, faces = prediction.faces] {
                    for (const anfe::LabelledFace& face : faces) ++counts[face.label];
                  };
                });
  for (const auto& [label, count] : counts) std::cout << label << ' ' << count << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
