#pragma once

#include <cstdint>

#include "anfe/base/database.hpp"

// A cache's limit lies in its file, so that all who share the cache keep to the same one.
namespace anfe {

/// Stores the limit, and brings the file within it.
void set_cache_limit(const Database& cache, double gigabytes);

/// Keeps a cache within its limit during one transaction that writes to it.
class CacheSpace {
 public:
  explicit CacheSpace(const Database& cache);

  /// Drops the oldest entries until a new one of this size fits. False if it is too large for the cache.
  bool make_room(std::size_t entry_bytes);

  /// After the transaction. SQLite fills the pages of dropped entries again, so this has work to do only for
  /// a file that was past the limit before.
  void shrink_file() const;

 private:
  std::int64_t bytes_in(const char* count_of_pages) const;
  std::int64_t free_bytes() const;

  const Database& cache_;
  std::int64_t page_bytes_;
  std::int64_t limit_;
  std::int64_t surely_free_ = 0;
};

}  // namespace anfe
