#include "kernel_cache.hpp"

#include <algorithm>

#include "anfe/base/error.hpp"
#include "blas.hpp"

namespace anfe {
namespace {

/// A thread computes so many values of each missing row at a time.
constexpr Eigen::Index row_tile_width = 512;

/// Sums of such lengths stay far below the largest float.
constexpr float max_squared_length = 1e30F;

/// In values. The cache takes more only where this holds fewer than `max_rows_at_once` rows.
constexpr std::size_t cache_budget = 512'000'000 / sizeof(float);

/// Whether there is room for it beside all rows.
bool keeps_gram(std::size_t count) { return 2 * count * count <= cache_budget; }

std::size_t slot_count(std::size_t count) {
  return std::min(count, std::max(cache_budget / count, KernelCache::max_rows_at_once));
}

}  // namespace

std::uint64_t KernelCache::bytes_for(std::size_t count) {
  const std::size_t rows = slot_count(count) + (keeps_gram(count) ? count : 0);
  return rows * count * sizeof(float);
}

KernelCache::KernelCache(const Matrix& vectors, int jobs)
    : vectors_(vectors),
      jobs_(jobs),
      values_(slot_count(vectors.rows()), vectors.rows()),
      slots_(values_.rows()),
      slot_of_(vectors.rows(), none) {
  if (keeps_gram(vectors.rows())) {
    gram_ = gram_matrix(vectors, jobs);
    squared_lengths_ = gram_.diagonal();
  } else {
    squared_lengths_ = vectors.rowwise().squaredNorm();
  }
  if (!(squared_lengths_.array() < max_squared_length).all())
    throw Error("the vectors' values are too large for an SVM");
}

void KernelCache::set_gamma(double gamma) {
  if (static_cast<float>(gamma) == gamma_) return;
  gamma_ = static_cast<float>(gamma);
  std::ranges::fill(slots_, Slot());
  std::ranges::fill(slot_of_, none);
}

std::vector<KernelCache::Row> KernelCache::rows(const Rows& wanted) {
  ++calls_;
  Rows missing;
  for (const std::size_t vector : wanted) {
    if (slot_of_[vector] == none) {
      missing.push_back(vector);
    } else {
      slots_[slot_of_[vector]].last_call = calls_;
    }
  }
  if (!missing.empty()) {
    assign_oldest_slots(missing);
    compute(missing);
  }
  std::vector<Row> found;
  found.reserve(wanted.size());
  for (const std::size_t vector : wanted) found.emplace_back(&values_(slot_of_[vector], 0), values_.cols());
  return found;
}

void KernelCache::assign_oldest_slots(const Rows& missing) {
  Rows oldest = all_rows(slots_.size());
  std::ranges::partial_sort(oldest, oldest.begin() + std::ssize(missing), {},
                            [&](std::size_t slot) { return std::pair(slots_[slot].last_call, slot); });
  for (std::size_t i = 0; i < missing.size(); ++i) {
    Slot& slot = slots_[oldest[i]];
    if (slot.vector != none) slot_of_[slot.vector] = none;
    slot = {missing[i], calls_};
    slot_of_[missing[i]] = oldest[i];
  }
}

void KernelCache::compute(const Rows& missing) {
  const bool has_gram = gram_.size() > 0;
  const Matrix batch = has_gram ? Matrix() : Vectors{{&vectors_}, missing}.gather(0, missing.size());
  for_each_tile(vectors_.rows(), row_tile_width, jobs_, [&](Eigen::Index first, Eigen::Index width) {
    const Matrix products = has_gram ? Matrix(gram_(missing, Eigen::seqN(first, width)))
                                     : row_products(batch, vectors_.middleRows(first, width));
    const auto lengths = squared_lengths_.segment(first, width).array();
    for (std::size_t i = 0; i < missing.size(); ++i) {
      auto values = values_.row(slot_of_[missing[i]]).segment(first, width);
      if (gamma_ == 0) {
        values = products.row(i);
      } else {
        const auto squared_distances = squared_lengths_[missing[i]] + lengths - 2 * products.row(i).array();
        values = (-gamma_ * squared_distances.max(0)).exp();
      }
    }
  });
}

}  // namespace anfe
