#include "anfe/dataset/draw.hpp"

#include <algorithm>
#include <numeric>

#include "anfe/base/error.hpp"
#include "anfe/base/random.hpp"
#include "anfe/base/text.hpp"

namespace anfe {

std::string to_string(SetSize size) { return size.is_all() ? "all" : std::to_string(size.per_class); }

SetSize parse_size(std::string_view text) {
  if (lower_case(trim(text)) == "all") return {};
  const auto count = parse_integer(trim(text));
  if (!count || *count < 1)
    throw UsageError("'{}' is not a size; give a number of images a class, or 'all'", text);
  return {static_cast<std::size_t>(*count)};
}

std::vector<SetSize> with_all(std::vector<SetSize> sizes) {
  sizes.emplace_back();
  std::ranges::sort(sizes);
  sizes.erase(std::ranges::unique(sizes).begin(), sizes.end());
  return sizes;
}

Rows all_rows(std::size_t count) {
  Rows rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

Rows rows_of_all(std::span<const Rows> lists) {
  Rows rows;
  for (const Rows& list : lists) rows.insert(rows.end(), list.begin(), list.end());
  std::ranges::sort(rows);
  return rows;
}

std::vector<Sample> samples_at(const std::vector<Sample>& samples, const Rows& rows) {
  std::vector<Sample> chosen;
  chosen.reserve(rows.size());
  for (const std::size_t row : rows) chosen.push_back(samples[row]);
  return chosen;
}

PerLabel<Rows> shuffle_classes(const std::vector<Sample>& samples, const Rows& rows, std::uint64_t seed) {
  PerLabel<Rows> classes;
  for (const std::size_t row : rows) {
    if (samples[row].label != Label::unknown) classes[samples[row].label].push_back(row);
  }
  shuffle(classes.female, 2 * seed);
  shuffle(classes.male, 2 * seed + 1);
  return classes;
}

bool can_draw(const PerLabel<Rows>& classes, SetSize size) {
  return size.is_all() || size.per_class <= std::min(classes.female.size(), classes.male.size());
}

Rows draw(const PerLabel<Rows>& classes, SetSize size) {
  Rows rows;
  for (const Label label : both_labels) {
    rows.insert(rows.end(), classes[label].begin(),
                classes[label].begin() + std::min(size.per_class, classes[label].size()));
  }
  return rows;
}

}  // namespace anfe
