#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "anfe/dataset/folds.hpp"

// What "the same picture" means in every command.
namespace anfe {

/// What stays of a picture when it is resized or recompressed: the mean grey level in each cell of a grid.
struct PictureHash {
  static constexpr int side = 8;
  std::array<std::uint8_t, std::size_t{side} * side> cells{};  ///< row by row

  auto operator<=>(const PictureHash&) const = default;
};

/// One word, for tables and JSON. It starts with letters, so that a spreadsheet leaves it alone.
std::string to_string(const PictureHash& hash);

/// Throws for any other text.
PictureHash parse_picture_hash(std::string_view text);

/// Whether one picture is a resized, recompressed or mirrored copy of the other.
bool are_copies(const PictureHash& a, const PictureHash& b);

/// Joins the positions that show one picture; a copy of a copy counts. The time grows as n log n.
DisjointSets find_copies(const std::vector<std::optional<PictureHash>>& hashes);

}  // namespace anfe
