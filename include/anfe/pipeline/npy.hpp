#pragma once

#include <string_view>

#include "anfe/base/file.hpp"
#include "anfe/classify/examples.hpp"

// NumPy's .npy format, for two-dimensional arrays of 32-bit floats in row order.
namespace anfe {

/// Writes these rows of `matrix`, and gives the file's SHA-256.
std::string write_npy(AtomicFile& file, const Matrix& matrix, const Rows& rows);

struct NpyHeader {
  std::size_t length;  ///< in bytes; the values follow
  std::size_t rows;
  std::size_t columns;
};

/// From the first bytes of a file of `file_size`. Throws if it is another kind of array, or cut off.
NpyHeader parse_npy_header(std::string_view start, std::uint64_t file_size);

/// Reads row after row, so that no second copy of the array is needed.
class NpyReader {
 public:
  explicit NpyReader(const fs::path& path);

  const NpyHeader& header() const { return header_; }

  /// Throws if the row holds a value that is not finite.
  void read_row(float* row);

 private:
  fs::path path_;
  NpyHeader header_;
  InputFile file_;
};

}  // namespace anfe
