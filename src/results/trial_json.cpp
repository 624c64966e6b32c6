#include "anfe/model/json_forms.hpp"
#include "anfe/results/trial.hpp"

namespace anfe {

template <>
struct JsonForm<Trial> {
  static void fields(auto& field, auto& trial) {
    field("method", trial.method);
    field("log_odds", trial.log_odds);
    field("held_out_accuracy", trial.held_out_accuracy);
    field("training_seconds", trial.training.seconds);
    field("training", trial.training.report);
    field("scoring_seconds", trial.scoring_seconds);
    field("substitute", trial.substitute);
    field("embedders", trial.embedders);
  }
};

std::string pack_trials(const std::vector<Trial>& trials) { return to_text(as_json(trials)); }
std::vector<Trial> unpack_trials(const std::string& packed) {
  return json_as<std::vector<Trial>>(Json::parse(packed));
}

}  // namespace anfe
