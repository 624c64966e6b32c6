// The file is the length of a JSON header (8 bytes, little-endian), the header, and the values.
#include "anfe/inference/safetensors.hpp"

#include <fmt/ranges.h>

#include <bit>
#include <cstring>
#include <opencv2/core.hpp>

#include "anfe/base/names.hpp"

namespace anfe {
namespace {

constexpr Named<std::size_t> value_sizes[] = {{"f32", 4}, {"f16", 2}, {"bf16", 2}, {"u64", 8}};

/// A copy, since the file's values need not be aligned.
template <typename Value>
std::vector<Value> values_in(std::string_view bytes) {
  std::vector<Value> values(bytes.size() / sizeof(Value));
  std::ranges::copy(std::as_bytes(std::span(bytes)), std::as_writable_bytes(std::span(values)).begin());
  return values;
}

/// A BF16 value is the upper half of a 32-bit float.
std::vector<float> widen_bf16(std::string_view bytes) {
  const std::vector<std::uint16_t> halves = values_in<std::uint16_t>(bytes);
  std::vector<float> values(halves.size());
  std::ranges::transform(halves, values.begin(),
                         [](std::uint32_t half) { return std::bit_cast<float>(half << 16); });
  return values;
}

}  // namespace

Safetensors::Safetensors(std::string_view bytes) : file_(bytes) {
  std::uint64_t length = 0;
  if (bytes.size() >= sizeof length) std::memcpy(&length, bytes.data(), sizeof length);
  if (length == 0 || length > bytes.size() - sizeof length)
    throw Error("it is damaged, or not a safetensors file");
  header_ = parse_json(bytes.substr(sizeof length, length), "its header");
  data_ = bytes.substr(sizeof length + length);
}

Safetensors::Entry Safetensors::entry(const std::string& name) const try {
  const auto count_of_json = [&](const Json& value) {
    if (!value.is_number_unsigned() || value > data_.size()) throw Error("it is cut off at {}", name);
    return value.get<std::size_t>();
  };
  if (!contains(name)) throw Error("it has no tensor {}", name);
  const Json& stored = header_.at(name);
  Entry found{.type = stored.at("dtype")};
  const auto* value_size = find_named(value_sizes, found.type);
  if (!value_size) throw Error("{} has values of the type {}, which is not read", name, found.type);

  auto length = static_cast<double>(value_size->value);  // which cannot overflow
  for (const Json& side : stored.at("shape")) {
    found.shape.push_back(count_of_json(side));
    length *= found.shape.back();
  }
  const Json& offsets = stored.at("data_offsets");
  const std::size_t begin = count_of_json(offsets.at(0)), end = count_of_json(offsets.at(1));
  if (begin + length != end) throw Error("the length of {} does not fit its shape", name);
  found.bytes = data_.substr(begin, end - begin);
  return found;
} catch (const Json::exception& error) {
  throw Error("{}: {}", name, cause_of(error));
}

Tensor Safetensors::read(const std::string& name) const {
  const Entry stored = entry(name);
  if (stored.type == "F32") return {stored.shape, values_in<float>(stored.bytes)};
  if (stored.type == "BF16") return {stored.shape, widen_bf16(stored.bytes)};
  if (stored.type != "F16") throw Error("{} is {}, and floats are needed", name, stored.type);
  std::vector<cv::hfloat> halves = values_in<cv::hfloat>(stored.bytes);
  Tensor tensor{stored.shape};
  cv::Mat(1, std::ssize(halves), CV_16F, halves.data()).convertTo(tensor.values, CV_32F);
  return tensor;
}

Tensor Safetensors::read(const std::string& name, const Shape& shape) const {
  Tensor tensor = read(name);
  if (tensor.shape != shape)
    throw Error("{} has the shape {}, and the shape {} is needed", name, tensor.shape, shape);
  return tensor;
}

std::optional<std::size_t> Safetensors::offset_of(const std::string& name, const Shape& shape) const {
  const Entry stored = entry(name);
  if (stored.type != "F32" || stored.shape != shape) return std::nullopt;
  return stored.bytes.data() - file_.data();
}

std::vector<std::uint64_t> Safetensors::read_integers(const std::string& name) const {
  const Entry stored = entry(name);
  if (stored.type != "U64") throw Error("{} is {}, and U64 is needed", name, stored.type);
  return values_in<std::uint64_t>(stored.bytes);
}

void SafetensorsWriter::add_halves(const std::string& name, const Tensor& tensor) {
  const std::vector<cv::hfloat> halves(tensor.values.begin(), tensor.values.end());
  add(name, "F16", tensor.shape, std::as_bytes(std::span(halves)));
}

void SafetensorsWriter::add_integers(const std::string& name, std::span<const std::uint64_t> values) {
  add(name, "U64", {std::ssize(values)}, std::as_bytes(values));
}

void SafetensorsWriter::add(const std::string& name, std::string_view type, const Shape& shape,
                            std::span<const std::byte> bytes) {
  header_[name] = {
      {"dtype", type}, {"shape", shape}, {"data_offsets", {data_.size(), data_.size() + bytes.size()}}};
  data_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

std::string SafetensorsWriter::finish() const {
  std::string header = to_text(header_);
  while (header.size() % sizeof(std::uint64_t) != 0) header += ' ';  // so that the values are aligned
  const std::uint64_t length = header.size();
  return std::string(reinterpret_cast<const char*>(&length), sizeof length) + header + data_;
}

}  // namespace anfe
