#pragma once

#include <string_view>

#include "anfe/base/file.hpp"
#include "anfe/classify/examples.hpp"

// NumPy's .npy format, for two-dimensional arrays of floats.
namespace anfe {

/// Writes these rows of `matrix` as float32, and gives the file's SHA-256.
std::string write_npy(AtomicFile& file, const Matrix& matrix, const Rows& rows);

struct NpyHeader {
  std::size_t length;  ///< in bytes; the values follow
  std::size_t rows;
  std::size_t columns;
  std::size_t value_bytes;  ///< 2, 4 or 8
  bool is_big_endian;
  bool is_by_column;  ///< "Fortran order"
};

/// From the first bytes of a file of `file_size`. Throws if it is another kind of array, or cut off.
NpyHeader parse_npy_header(std::string_view start, std::uint64_t file_size);

/// Reads a piece at a time, so that no second copy of the array is needed.
class NpyReader {
 public:
  explicit NpyReader(const fs::path& path);

  const NpyHeader& header() const { return header_; }

  // Use either. Both throw, and name the row, for a value that is not finite.
  void read_row(float* row);
  Matrix read_all();

 private:
  /// The next values, in the file's order.
  void read_values(std::span<float> values);
  void check_finite(const float* row, std::size_t number) const;

  fs::path path_;
  NpyHeader header_;
  InputFile file_;
  std::size_t rows_read_ = 0;
};

}  // namespace anfe
