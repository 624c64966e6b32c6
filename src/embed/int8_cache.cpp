// A file is the SHA-256 of the network, and then the network.
#include "int8_cache.hpp"

#include "anfe/base/digest.hpp"
#include "anfe/base/locations.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/inference/quantise.hpp"
#include "anfe/weights/store.hpp"

namespace anfe {
namespace {

/// Raise it, and `pipeline_version`, when quantising starts to give other networks.
constexpr int quantiser_version = 1;

constexpr std::size_t sha256_digits = 64;

fs::path int8_file(const std::string& fingerprint) {
  const int weight_bits = has_exact_int8() ? 8 : 7;
  return user_cache_folder() / "int8" /
         fmt::format("{}-{}-bit-v{}", fingerprint, weight_bits, quantiser_version);
}

}  // namespace

std::optional<std::string> read_int8_network(const std::string& fingerprint) try {
  std::string bytes = read_file(int8_file(fingerprint), max_weights_bytes);
  const std::string digest = bytes.substr(0, sha256_digits);
  bytes.erase(0, sha256_digits);
  if (digest != sha256(bytes)) return std::nullopt;
  return bytes;
} catch (const Error&) {
  return std::nullopt;
}

void keep_int8_network(const std::string& fingerprint, const std::string& onnx) try {
  AtomicFile file(int8_file(fingerprint), Access::owner);
  file.write(sha256(onnx));
  file.write(onnx);
  file.commit();
} catch (const Error& error) {
  warn("the quantised network cannot be kept, so the next run will make it again: {}", error.what());
}

}  // namespace anfe
