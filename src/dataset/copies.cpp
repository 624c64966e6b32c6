// The search is Charikar's ("Similarity estimation techniques from rounding algorithms", 2002): each picture
// gets bits that its copies mostly share, the pictures are sorted by these bits in several orders, and only
// neighbours are compared.
#include "anfe/dataset/copies.hpp"

#include <algorithm>
#include <cstdlib>

#include "anfe/base/digest.hpp"
#include "anfe/base/interrupt.hpp"
#include "anfe/base/random.hpp"

namespace anfe {
namespace {

constexpr int side = PictureHash::side;
constexpr int cell_count = side * side;
constexpr std::string_view text_prefix = "grid8:";

/// In grey levels. It tells different faces on one background apart.
constexpr int max_cell_difference = 12;

/// As a share of the edges' strength. It tells dark and dull pictures apart, whose cells are all close.
constexpr double max_edge_difference = 0.2;

constexpr int orders = 24;
constexpr std::size_t neighbours = 8;

/// A hash's cells, as they are or as in a mirror.
struct View {
  const PictureHash& hash;
  bool mirrored = false;

  int operator[](int cell) const {
    const int column = cell % side;
    return hash.cells[mirrored ? cell - column + (side - 1 - column) : cell];
  }
};

bool cells_match(View a, View b) {
  for (int cell = 0; cell < cell_count; ++cell) {
    if (std::abs(a[cell] - b[cell]) > max_cell_difference) return false;
  }
  return true;
}

/// An edge is the step from a cell to the one beside or below it.
bool edges_match(View a, View b) {
  double difference = 0, strength = 0;
  const auto add_edge = [&](int from, int to) {
    const int in_a = a[to] - a[from], in_b = b[to] - b[from];
    difference += (in_a - in_b) * (in_a - in_b);
    strength += (in_a * in_a + in_b * in_b) / 2.0;
  };
  for (int cell = 0; cell < cell_count; ++cell) {
    if (cell % side > 0) add_edge(cell - 1, cell);
    if (cell >= side) add_edge(cell - side, cell);
  }
  return difference <= max_edge_difference * max_edge_difference * strength;
}

/// The signs of the grid's Walsh-Hadamard transform.
std::uint64_t sign_bits(View view) {
  std::array<int, cell_count> values{};
  for (int cell = 0; cell < cell_count; ++cell) values[cell] = view[cell];
  for (int step = 1; step < cell_count; step *= 2) {
    for (int i = 0; i < cell_count; ++i) {
      if ((i & step) != 0) continue;
      const int sum = values[i] + values[i + step], difference = values[i] - values[i + step];
      values[i] = sum;
      values[i + step] = difference;
    }
  }
  std::uint64_t bits = 0;
  for (const int value : values) bits = bits << 1 | (value > 0 ? 1U : 0U);
  return bits;
}

/// The bits at these positions, with the first one highest.
std::uint64_t reordered(std::uint64_t bits, const Rows& positions) {
  std::uint64_t key = 0;
  for (const std::size_t position : positions) key = key << 1 | (bits >> position & 1U);
  return key;
}

struct Entry {
  std::uint64_t key = 0;
  std::size_t row = 0;
  std::uint64_t bits = 0;
  std::uint64_t mirrored_bits = 0;

  auto operator<=>(const Entry&) const = default;
};

/// An entry for each distinct hash. The rows of equal ones are joined, so that they crowd out no neighbour.
std::vector<Entry> distinct_entries(const std::vector<std::optional<PictureHash>>& hashes,
                                    DisjointSets& copies) {
  Rows rows = all_rows(hashes.size());
  std::erase_if(rows, [&](std::size_t row) { return !hashes[row]; });
  std::ranges::stable_sort(rows, {}, [&](std::size_t row) -> const PictureHash& { return *hashes[row]; });
  std::vector<Entry> entries;
  for (const std::size_t row : rows) {
    if (!entries.empty() && hashes[entries.back().row] == hashes[row]) {
      copies.join(entries.back().row, row);
    } else {
      entries.push_back(
          {.row = row, .bits = sign_bits({*hashes[row]}), .mirrored_bits = sign_bits({*hashes[row], true})});
    }
  }
  return entries;
}

}  // namespace

std::string to_string(const PictureHash& hash) {
  return std::string(text_prefix) + to_base64(std::string(hash.cells.begin(), hash.cells.end()));
}

PictureHash parse_picture_hash(std::string_view text) {
  const std::string bytes = text.starts_with(text_prefix) ? from_base64(text.substr(text_prefix.size())) : "";
  PictureHash hash;
  if (bytes.size() != hash.cells.size()) throw Error("'{}' is not a picture's hash", text.substr(0, 100));
  std::ranges::copy(bytes, hash.cells.begin());
  return hash;
}

bool are_copies(const PictureHash& a, const PictureHash& b) {
  const auto matches = [&](View other) { return cells_match({a}, other) && edges_match({a}, other); };
  return matches({b}) || matches({b, true});
}

DisjointSets find_copies(const std::vector<std::optional<PictureHash>>& hashes) {
  DisjointSets copies(hashes.size());
  std::vector<Entry> entries = distinct_entries(hashes, copies);
  Rows positions = all_rows(cell_count);
  for (int order = 0; order < orders; ++order) {
    stop_if_interrupted();
    shuffle(positions, order);
    // The lower of the two keys is the same for a picture and its mirror image.
    for (Entry& entry : entries)
      entry.key = std::min(reordered(entry.bits, positions), reordered(entry.mirrored_bits, positions));
    std::ranges::sort(entries);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      for (std::size_t j = i - std::min(i, neighbours); j < i; ++j) {
        const std::size_t a = entries[i].row, b = entries[j].row;
        if (are_copies(*hashes[a], *hashes[b])) copies.join(a, b);
      }
    }
  }
  return copies;
}

}  // namespace anfe
