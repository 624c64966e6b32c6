// All pairs of distinct hashes are compared. At about a nanosecond a pair, that takes less time than finding
// the faces up to millions of images, and it misses no pair.
#include "anfe/curate/duplicates.hpp"

#include <algorithm>
#include <bit>
#include <mutex>
#include <set>

#include "anfe/base/interrupt.hpp"

// Not every x86-64 processor has the instruction that counts bits, so it is chosen at run time.
#if defined(__x86_64__) && defined(__linux__)
#define ANFE_COUNTS_BITS __attribute__((target_clones("popcnt", "default")))
#else
#define ANFE_COUNTS_BITS
#endif

namespace anfe {
namespace {

[[gnu::always_inline]] inline bool bits_match(const HashBits& a, const HashBits& b) {
  const int first_half = std::popcount(a[0] ^ b[0]) + std::popcount(a[1] ^ b[1]);
  return first_half <= max_differing_bits &&
         first_half + std::popcount(a[2] ^ b[2]) + std::popcount(a[3] ^ b[3]) <= max_differing_bits;
}

bool patches_match(const Patches& a, const Patches& b) {
  return std::ranges::equal(a, b, [](const auto& first, const auto& second) {
    int sum = 0;
    for (std::size_t i = 0; i < first.size(); ++i) sum += std::abs(first[i] - second[i]);
    return sum <= max_patch_difference * std::ssize(first);
  });
}

/// One row for each distinct hash. The bits lie together, so that the search stays in the processor's cache.
struct DistinctHashes {
  Rows rows;
  std::vector<HashBits> bits;
};

ANFE_COUNTS_BITS void join_earlier_matches(const std::vector<HashedFile>& files, const DistinctHashes& hashes,
                                           std::size_t position, DisjointSets& copies) {
  const std::size_t row = hashes.rows[position];
  const HashBits bits = hashes.bits[position];
  for (std::size_t i = 0; i < position; ++i) {
    if (!bits_match(bits, hashes.bits[i])) continue;
    const std::size_t other = hashes.rows[i];
    if (copies.first_of(row) == copies.first_of(other)) continue;
    if (patches_match(files[row].hash->patches, files[other].hash->patches)) copies.join(row, other);
  }
}

}  // namespace

DisjointSets find_copies(const std::vector<HashedFile>& files, int jobs) {
  DisjointSets copies(files.size());
  DistinctHashes hashes;
  const auto by_hash = [&](std::size_t a, std::size_t b) { return *files[a].hash < *files[b].hash; };
  std::set<std::size_t, decltype(by_hash)> firsts(by_hash);
  for (std::size_t row = 0; row < files.size(); ++row) {
    if (!files[row].hash) continue;
    const auto [first, is_new] = firsts.insert(row);
    copies.join(*first, row);
    if (!is_new) continue;
    hashes.rows.push_back(row);
    hashes.bits.push_back(files[row].hash->bits);
  }

  std::mutex copies_mutex;
  parallel_for(jobs, jobs, [&](std::size_t job) {
    DisjointSets found(files.size());
    for (std::size_t position = job; position < hashes.rows.size(); position += jobs) {
      stop_if_interrupted();
      join_earlier_matches(files, hashes, position, found);
    }
    const std::scoped_lock lock(copies_mutex);
    for (const std::size_t row : hashes.rows) copies.join(row, found.first_of(row));
  });
  return copies;
}

}  // namespace anfe
