#include "anfe/model/model_file.hpp"
#include "anfe/model/scores.hpp"
#include "fuzz.hpp"

void parse(std::string_view bytes) {
  const anfe::Model model = anfe::parse_model(bytes, "model");
  anfe::Matrices faces;
  for (const std::string& name : model.methods.embedders()) faces[name] = anfe::Matrix::Ones(1, 2);
  anfe::score_methods(model.methods.for_method(anfe::best_method(model)), faces, {0}, 1);
}
