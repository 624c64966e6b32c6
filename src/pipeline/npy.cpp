#include "anfe/pipeline/npy.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "anfe/base/digest.hpp"
#include "anfe/base/interrupt.hpp"
#include "anfe/base/text.hpp"

namespace anfe {
namespace {

/// The magic bytes and version 1.0. The length of the description follows, in two bytes; from version 2.0 on,
/// in four.
constexpr std::string_view magic("\x93NUMPY\x01\x00", 8);
constexpr std::size_t version_at = 6, preamble = magic.size() + 2, longest_header = preamble + UINT16_MAX;

template <typename Number>
Number number_from(const char* bytes, bool is_big_endian) {
  std::array<char, sizeof(Number)> ordered{};
  std::copy_n(bytes, ordered.size(), ordered.begin());
  if (is_big_endian != (std::endian::native == std::endian::big)) std::ranges::reverse(ordered);
  return std::bit_cast<Number>(ordered);
}

template <typename Number>
void convert_values(const char* bytes, bool is_big_endian, std::span<float> values) {
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = static_cast<float>(number_from<Number>(bytes + i * sizeof(Number), is_big_endian));
}

/// What follows a key in the description, which is a Python dictionary.
std::string_view after_key(std::string_view description, std::string_view key) {
  const std::size_t colon = description.find(':', description.find(key));
  return colon == std::string_view::npos ? "" : trim(description.substr(colon + 1));
}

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
  if (!start.starts_with(magic.substr(0, version_at)) || start.size() < preamble + 2)
    throw Error("not a .npy file; write it with numpy.save");
  const bool is_first_version = start[version_at] == 1;
  const std::size_t offset = is_first_version ? preamble : preamble + 2;
  const std::size_t length = is_first_version ? number_from<std::uint16_t>(&start[magic.size()], false)
                                              : number_from<std::uint32_t>(&start[magic.size()], false);
  const std::string_view description = start.substr(offset, length);

  const auto words = split(after_key(description, "descr"), "'\"");
  const std::string_view type = words.empty() ? "" : words.front();
  if (type.size() != 3 || !(type[0] == '<' || type[0] == '>') || type[1] != 'f' ||
      std::string_view("248").find(type[2]) == std::string_view::npos) {
    throw Error("its values have the type '{:.20}'; vectors must be float16, float32 or float64",
                printable(type));
  }
  const std::string_view rest = after_key(description, "shape"), shape = rest.substr(0, rest.find(')'));
  const auto sides = split(shape, "(, ");
  if (sides.size() != 2)
    throw Error("its shape is {:.60}); vectors need two dimensions, with a row for each face",
                printable(shape));

  const std::size_t value_bytes = type[2] - '0';
  const auto rows = parse_integer(sides[0]).value_or(-1), columns = parse_integer(sides[1]).value_or(-1);
  if (rows < 0 || rows > 1'000'000'000 || columns < 0 || columns > 10'000'000 ||
      offset + length > longest_header || offset + length + rows * columns * value_bytes != file_size) {
    throw Error("cut off, or its size does not fit its header");
  }
  return {.length = offset + length,
          .rows = static_cast<std::size_t>(rows),
          .columns = static_cast<std::size_t>(columns),
          .value_bytes = value_bytes,
          .is_big_endian = type[0] == '>',
          .is_by_column = after_key(description, "fortran_order").starts_with("True")};
}

NpyReader::NpyReader(const fs::path& path) : path_(path), header_(read_header(path)), file_(path) {
  std::string skipped(header_.length, '\0');
  file_.read(skipped);
}

void NpyReader::read_values(std::span<float> values) {
  std::string bytes(values.size() * header_.value_bytes, '\0');
  if (file_.read(bytes) != bytes.size()) throw Error("{}: cut off", path_);
  const auto convert = header_.value_bytes == 2   ? convert_values<Eigen::half>
                       : header_.value_bytes == 4 ? convert_values<float>
                                                  : convert_values<double>;
  convert(bytes.data(), header_.is_big_endian, values);
}

void NpyReader::check_finite(const float* row, std::size_t number) const {
  if (!Eigen::RowVectorXf::Map(row, header_.columns).allFinite())
    throw Error("{}: row {}, counted from 0, holds NaN or an infinite value", path_, number);
}

void NpyReader::read_row(float* row) {
  if (header_.is_by_column) throw Error("{}: not in row order", path_);
  read_values({row, header_.columns});
  check_finite(row, rows_read_++);
}

Matrix NpyReader::read_all() {
  Matrix all(header_.rows, header_.columns);
  if (!header_.is_by_column) {
    for (Eigen::Index row = 0; row < all.rows(); ++row) {
      stop_if_interrupted();
      read_row(all.row(row).data());
    }
    return all;
  }
  constexpr Eigen::Index columns_together = 16;  // they fill a line of the processor's cache
  for (Eigen::Index first = 0; first < all.cols(); first += columns_together) {
    stop_if_interrupted();
    Eigen::MatrixXf columns(all.rows(), std::min(columns_together, all.cols() - first));
    read_values({columns.data(), static_cast<std::size_t>(columns.size())});
    all.middleCols(first, columns.cols()) = columns;
  }
  for (Eigen::Index row = 0; row < all.rows(); ++row) check_finite(all.row(row).data(), row);
  return all;
}

}  // namespace anfe
