#pragma once

#include "anfe/face/finder.hpp"

// Results as bytes for the cache, with no rounding.
namespace anfe {

std::string pack(const Face& face);
std::string pack(const Detection& detection);
std::string pack(const std::vector<float>& values);

Detection unpack_detection(const std::string& text);
std::vector<float> unpack_floats(std::string_view bytes);

}  // namespace anfe
