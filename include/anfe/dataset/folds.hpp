#pragma once

#include <functional>

#include "anfe/dataset/draw.hpp"

namespace anfe {

/// Rows that are joined directly or through others.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(all_rows(count)) {}

  void join(std::size_t a, std::size_t b);

  /// Joins the rows that have the same key. An empty key joins nothing.
  void join_by(const std::function<std::string(std::size_t row)>& key_of);

  /// The lowest row of the set.
  std::size_t first_of(std::size_t row);

  /// Each set in rising order, and the sets in the order of their first rows.
  std::vector<Rows> sets();

 private:
  Rows parents_;
};

/// What no split and no fold may divide: the positions in `rows` that share a person or a picture, directly
/// or through others. `copies` joins the positions that show one picture.
std::vector<Rows> find_units(const std::vector<Sample>& samples, const Rows& rows, DisjointSets copies);

/// A fold from 0 to `count - 1` for each of `rows`. Each of `units` holds positions in `rows` that share a
/// fold, and each class is spread as evenly as that allows.
std::vector<int> assign_folds(const std::vector<Sample>& samples, const Rows& rows, std::vector<Rows> units,
                              int count, std::uint64_t seed);

}  // namespace anfe
