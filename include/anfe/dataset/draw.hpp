#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "anfe/dataset/dataset.hpp"

namespace anfe {

/// Positions in a list of samples, or rows of a matrix.
using Rows = std::vector<std::size_t>;

/// A number of images a class, or all of them. "All" sorts last.
struct SetSize {
  static constexpr std::size_t unlimited = SIZE_MAX;
  std::size_t per_class = unlimited;

  bool is_all() const { return per_class == unlimited; }
  auto operator<=>(const SetSize&) const = default;
};

/// "200" or "all".
std::string to_string(SetSize size);
SetSize parse_size(std::string_view text);

/// The sizes in rising order, each once, ending with "all".
std::vector<SetSize> with_all(std::vector<SetSize> sizes);

Rows all_rows(std::size_t count);

/// The rows of several lists together, in rising order.
Rows rows_of_all(std::span<const Rows> lists);

std::vector<Sample> samples_at(const std::vector<Sample>& samples, const Rows& rows);

/// `rows` by class, each class in an order that the seed decides.
PerLabel<Rows> shuffle_classes(const std::vector<Sample>& samples, const Rows& rows, std::uint64_t seed);

/// Whether both classes have that many.
bool can_draw(const PerLabel<Rows>& classes, SetSize size);

/// The first `size` of each class, so a smaller draw is part of a larger one.
Rows draw(const PerLabel<Rows>& classes, SetSize size);

}  // namespace anfe
