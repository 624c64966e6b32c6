// Counts the faces of each label in some folders, with the fast model: count_faces FOLDER...
#include <anfe/anfe.hpp>
#include <iostream>
#include <map>

int main(int argc, char** argv) try {
  const anfe::Predictor predictor("fast", {.detectors = {"hog"}});
  std::map<anfe::Label, int> counts;
  for (const anfe::Prediction& prediction : predictor.predict_all({argv + 1, argv + argc})) {
    for (const anfe::LabelledFace& face : prediction.faces) ++counts[face.label];
  }
  for (const auto& [label, count] : counts) std::cout << label << ' ' << count << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
