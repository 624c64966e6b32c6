#pragma once

#include "anfe/base/json.hpp"

// From the settings of the `transformers` library to those of a catalogue entry.
namespace anfe {

/// Throws, with the way on, unless `config.json` is of an architecture that ANFE builds.
void check_architecture(const Json& config);

/// An entry's keys but for those of its weights. `preprocessor` is `preprocessor_config.json`.
Json definition_from_configs(const Json& config, const Json& preprocessor);

}  // namespace anfe
