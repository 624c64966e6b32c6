#include "anfe/pipeline/npy.hpp"

#include "fuzz.hpp"

void parse(std::string_view bytes) { anfe::parse_npy_header(bytes, bytes.size()); }
