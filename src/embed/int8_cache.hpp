#pragma once

#include <optional>
#include <string>

// Quantised networks, kept in the user's cache folder. A cache that cannot be used only costs time.
namespace anfe {

/// Empty if the network is not there, or is damaged.
std::optional<std::string> read_int8_network(const std::string& fingerprint);

void keep_int8_network(const std::string& fingerprint, const std::string& onnx);

}  // namespace anfe
