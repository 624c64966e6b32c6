#include "tensor_subset.hpp"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <memory>

#include "anfe/base/digest.hpp"

namespace anfe {
namespace {

constexpr std::uint64_t length_bytes = sizeof(std::uint64_t);  // the header's length comes first
constexpr std::uint64_t max_header_bytes = 100'000'000;        // the format's own limit
constexpr std::uint64_t max_offset = std::uint64_t{1} << 48;
constexpr std::uint64_t alignment = 64;

struct StoredTensor {
  std::string name;
  ByteRange values;  ///< counted from the end of the header
};

struct Subset {
  std::string header;             ///< with its length before it
  std::vector<ByteRange> values;  ///< in the source; neighbours are joined
};

std::string read_text(const RangeReader& source, ByteRange range) {
  std::string text;
  source(range, [&](std::string_view piece) { text += piece; });
  return text;
}

std::vector<StoredTensor> tensors_named(const Json& header, const std::string& prefix) {
  std::vector<StoredTensor> tensors;
  for (const auto& [name, tensor] : header.items()) {
    if (!name.starts_with(prefix) || name == "__metadata__") continue;
    const Json& begin = tensor.at("data_offsets").at(0);
    const Json& end = tensor.at("data_offsets").at(1);
    if (!begin.is_number_unsigned() || !end.is_number_unsigned() || begin > end || end > max_offset)
      throw Error("{} has wrong offsets", name);
    tensors.push_back({name, {begin.get<std::uint64_t>(), end.get<std::uint64_t>()}});
  }
  if (tensors.empty()) throw Error("no tensor's name starts with '{}'", prefix);
  std::ranges::stable_sort(tensors, {}, [](const StoredTensor& tensor) { return tensor.values.begin; });
  return tensors;
}

std::string with_length_and_padding(std::string header) {
  while ((length_bytes + header.size()) % alignment != 0) header += ' ';
  const std::uint64_t length = header.size();
  return std::string(reinterpret_cast<const char*>(&length), length_bytes) + header;
}

Subset choose_subset(const Json& header, std::uint64_t values_start, const std::string& prefix) {
  Subset subset;
  Json kept = Json::object();
  std::uint64_t offset = 0;
  for (const auto& [name, values] : tensors_named(header, prefix)) {
    const std::uint64_t size = values.end - values.begin;
    kept[name] = {{"dtype", header[name].at("dtype")},
                  {"shape", header[name].at("shape")},
                  {"data_offsets", Json::array({offset, offset + size})}};
    offset += size;
    const std::uint64_t begin = values_start + values.begin;
    if (subset.values.empty() || subset.values.back().end != begin) subset.values.push_back({begin, begin});
    subset.values.back().end += size;
  }
  subset.header = with_length_and_padding(to_text(kept));
  return subset;
}

std::uint64_t read_values_start(const RangeReader& source) {
  std::uint64_t length = 0;
  std::memcpy(&length, read_text(source, {0, length_bytes}).data(), length_bytes);
  if (length > max_header_bytes) throw Error("it is not a safetensors file");
  return length_bytes + length;
}

Json read_header_before(const RangeReader& source, std::uint64_t values_start) {
  return parse_json(read_text(source, {length_bytes, values_start}), "the safetensors header");
}

Subset read_subset(const RangeReader& source, const std::string& prefix) {
  const std::uint64_t values_start = read_values_start(source);
  const Json header = read_header_before(source, values_start);
  return with_context("the safetensors header", [&] { return choose_subset(header, values_start, prefix); });
}

}  // namespace

RangeReader file_reader(const fs::path& path) {
  const auto file = std::make_shared<std::ifstream>(path, std::ios::binary);
  return [file](ByteRange range, const ByteSink& sink) {
    std::string block(std::size_t{1} << 18, '\0');
    file->seekg(static_cast<std::streamoff>(range.begin));
    while (range.begin < range.end) {
      const std::size_t count = std::min<std::uint64_t>(block.size(), range.end - range.begin);
      if (!file->read(block.data(), static_cast<std::streamsize>(count))) throw Error("it is cut off");
      sink({block.data(), count});
      range.begin += count;
    }
  };
}

Json read_header(const RangeReader& source) { return read_header_before(source, read_values_start(source)); }

void copy_tensors(const RangeReader& source, const std::string& prefix, std::uint64_t skipped,
                  const ByteSink& sink) {
  const Subset subset = read_subset(source, prefix);
  const auto skip_within = [&](std::uint64_t size) {
    const std::uint64_t count = std::min(skipped, size);
    skipped -= count;
    return count;
  };
  sink(std::string_view(subset.header).substr(skip_within(subset.header.size())));
  for (ByteRange range : subset.values) {
    range.begin += skip_within(range.end - range.begin);
    source(range, sink);
  }
}

std::string sha256_of_tensors(const fs::path& path, const std::string& prefix) {
  Sha256 hash;
  copy_tensors(file_reader(path), prefix, 0, [&](std::string_view piece) { hash.add(piece); });
  return hash.finish();
}

}  // namespace anfe
