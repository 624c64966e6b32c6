#include "anfe/inference/safetensors.hpp"

#include "fuzz.hpp"

void parse(std::string_view bytes) { anfe::Safetensors(bytes).read("w", {2}); }
