#pragma once

#include <cstdint>

#include "anfe/classify/examples.hpp"

namespace anfe {

/// The rows of an SVM's kernel matrix, computed on demand. It keeps those that were used last, in memory of a
/// size that depends on the number of vectors alone, so that no result depends on the machine's.
class KernelCache {
 public:
  using Row = std::span<const float>;

  /// That one call of `rows` may ask for. A square matrix with a power of two for its side is slow to
  /// transpose.
  static constexpr std::size_t max_rows_at_once = 500;

  /// The memory that it takes for so many vectors.
  static std::uint64_t bytes_for(std::size_t count);

  /// `vectors` must outlive it. It starts with the linear kernel.
  KernelCache(const Matrix& vectors, int jobs);

  /// Of the RBF kernel; 0 stands for the linear one.
  void set_gamma(double gamma);

  /// For each of these distinct vectors, its kernel values with all. They are valid until the next call.
  std::vector<Row> rows(const Rows& wanted);

 private:
  static constexpr std::size_t none = SIZE_MAX;

  struct Slot {
    std::size_t vector = none;
    std::size_t last_call = 0;
  };

  void assign_oldest_slots(const Rows& missing);
  void compute(const Rows& missing);

  const Matrix& vectors_;
  int jobs_;
  float gamma_ = 0;
  Eigen::RowVectorXf squared_lengths_;
  Matrix gram_;    // all dot products, for every gamma; empty if they would take too much memory
  Matrix values_;  // a row for each slot
  std::vector<Slot> slots_;
  Rows slot_of_;  // by vector
  std::size_t calls_ = 0;
};

}  // namespace anfe
