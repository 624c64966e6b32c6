#include "anfe/experiment/model.hpp"

#include "fuzz.hpp"

void parse(std::string_view bytes) {
  const anfe::Model model = anfe::model_from_json(anfe::parse_json(bytes, "model"));
  anfe::Matrices faces;
  for (const std::string& name : model.rules.embedders()) faces[name] = anfe::Matrix::Ones(1, 2);
  anfe::apply_rules(model.rules.for_method(anfe::best_method(model)), faces, {0}, 1);
}
