#include "anfe/pipeline/npy.hpp"

#include <cstring>

#include "anfe/base/digest.hpp"
#include "anfe/base/json.hpp"
#include "anfe/base/text.hpp"

namespace anfe {
namespace {

/// The magic bytes and version 1.0. The length of the description follows, in two bytes.
constexpr std::string_view magic("\x93NUMPY\x01\x00", 8);
constexpr std::size_t preamble = magic.size() + 2, longest_header = preamble + UINT16_MAX;

NpyHeader read_header(const fs::path& path) {
  InputFile file(path);
  std::string start(longest_header, '\0');
  start.resize(file.read(start));
  return with_context(path.native(), [&] { return parse_npy_header(start, file.size()); });
}

}  // namespace

std::string write_npy(AtomicFile& file, const Matrix& matrix, const Rows& rows) {
  // The values start at a multiple of 64 bytes.
  constexpr std::size_t length = 128 - preamble;
  const std::string description = fmt::format(
      "{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}), }}", rows.size(), matrix.cols());
  Sha256 digest;
  const auto write = [&](std::string_view bytes) {
    file.write(bytes);
    digest.add(bytes);
  };
  write(fmt::format("{}{:c}{:c}{:<{}}\n", magic, length, 0, description, length - 1));
  for (const std::size_t row : rows)
    write({reinterpret_cast<const char*>(matrix.row(row).data()), matrix.cols() * sizeof(float)});
  return digest.finish();
}

NpyHeader parse_npy_header(std::string_view start, std::uint64_t file_size) {
  if (!start.starts_with(magic) || start.size() < preamble) throw Error("not a .npy file of version 1.0");
  std::uint16_t length = 0;
  std::memcpy(&length, &start[magic.size()], sizeof length);
  const std::string_view description = start.substr(preamble, length);
  const auto after = [&](std::string_view key) {
    const std::size_t found = description.find(key);
    return found == std::string_view::npos ? "" : trim(description.substr(found + key.size()));
  };
  const std::string_view shape = after("'shape':");
  const auto sides = split(shape.substr(0, shape.find(')')), "(, ");
  if (!after("'descr':").starts_with("'<f4'") || !after("'fortran_order':").starts_with("False") ||
      sides.size() != 2) {
    throw Error("not a two-dimensional array of float32 in row order");
  }
  const auto rows = parse_integer(sides[0]).value_or(-1), columns = parse_integer(sides[1]).value_or(-1);
  if (rows < 0 || rows > 1'000'000'000 || columns < 0 || columns > 10'000'000 ||
      preamble + length + rows * columns * sizeof(float) != file_size) {
    throw Error("cut off, or its size does not fit its header");
  }
  return {preamble + length, static_cast<std::size_t>(rows), static_cast<std::size_t>(columns)};
}

NpyReader::NpyReader(const fs::path& path) : path_(path), header_(read_header(path)), file_(path) {
  std::string skipped(header_.length, '\0');
  file_.read(skipped);
}

void NpyReader::read_row(float* row) {
  const std::size_t bytes = header_.columns * sizeof(float);
  if (file_.read({reinterpret_cast<char*>(row), bytes}) != bytes ||
      !Eigen::RowVectorXf::Map(row, header_.columns).allFinite()) {
    throw Error("{}: damaged: a row is cut off, or holds a value that is not a number", path_);
  }
}

}  // namespace anfe
