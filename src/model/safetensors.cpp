#include "anfe/model/safetensors.hpp"

#include <fmt/ranges.h>

#include <cstring>
#include <functional>
#include <numeric>

namespace anfe {

// The file is the length of a JSON header (8 bytes, little-endian), the header, and the values.
Safetensors::Safetensors(std::string_view bytes) {
  std::uint64_t length = 0;
  if (bytes.size() >= sizeof length) std::memcpy(&length, bytes.data(), sizeof length);
  if (length == 0 || length > bytes.size() - sizeof length)
    throw Error("it is damaged, or not a safetensors file");
  header_ = parse_json(bytes.substr(sizeof length, length), "its header");
  data_ = bytes.substr(sizeof length + length);
}

Tensor Safetensors::read(const std::string& name, const Shape& shape) const try {
  const Json& entry = header_.at(name);
  if (entry.at("dtype") != "F32" || entry.at("shape") != Json(shape)) {
    throw Error("{} is {} of shape {}, and F32 of shape {} is needed", name, to_text(entry["dtype"]),
                to_text(entry.at("shape")), shape);
  }
  const std::size_t count = std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
  const auto offset = [&](int i) {
    const Json& value = entry.at("data_offsets").at(i);
    return value.is_number_unsigned() ? value.get<std::uint64_t>() : UINT64_MAX;
  };
  const std::uint64_t begin = offset(0), end = offset(1);
  if (begin > end || end > data_.size() || end - begin != count * sizeof(float))
    throw Error("it is cut off at {}", name);
  Tensor tensor{shape, std::vector<float>(count)};
  std::memcpy(tensor.values.data(), data_.data() + begin, end - begin);
  return tensor;
} catch (const Json::exception& error) {
  throw Error("{}: {}", name, cause_of(error));
}

}  // namespace anfe
