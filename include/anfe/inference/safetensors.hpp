#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "anfe/base/json.hpp"
#include "anfe/inference/tensor.hpp"

namespace anfe {

/// The named tensors of a safetensors file. The bytes must outlive it.
class Safetensors {
 public:
  explicit Safetensors(std::string_view bytes);

  bool contains(const std::string& name) const { return header_.contains(name); }

  /// Throws unless the tensor is there.
  Shape shape_of(const std::string& name) const { return entry(name).shape; }

  /// Throws unless the tensor is there, and of 32-bit or 16-bit floats (F32, F16 or BF16).
  Tensor read(const std::string& name) const;

  /// The same, and it must have this shape.
  Tensor read(const std::string& name, const Shape& shape) const;

  /// Where in the file the tensor starts, if it is of 32-bit floats and has this shape.
  std::optional<std::size_t> offset_of(const std::string& name, const Shape& shape) const;

  /// Throws unless the tensor is there, and of unsigned 64-bit integers.
  std::vector<std::uint64_t> read_integers(const std::string& name) const;

 private:
  struct Entry {
    std::string type;
    Shape shape;
    std::string_view bytes;
  };

  /// Its bytes are as many as its type and shape ask for.
  Entry entry(const std::string& name) const;

  Json header_;
  std::string_view file_;
  std::string_view data_;
};

/// Writes a safetensors file in memory.
class SafetensorsWriter {
 public:
  /// Rounds the values to 16-bit floats.
  void add_halves(const std::string& name, const Tensor& tensor);
  void add_integers(const std::string& name, std::span<const std::uint64_t> values);

  /// The file's bytes.
  std::string finish() const;

 private:
  void add(const std::string& name, std::string_view type, const Shape& shape,
           std::span<const std::byte> bytes);

  Json header_ = Json::object();
  std::string data_;
};

}  // namespace anfe
