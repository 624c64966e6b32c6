#include "cache_limit.hpp"

#include <cmath>

#include "anfe/base/notes.hpp"
#include "anfe/pipeline/options.hpp"

namespace anfe {
namespace {

constexpr std::int64_t megabyte = 1'000'000;

/// A new entry can also split some pages of the table and of its index.
constexpr int spare_pages = 16;

std::int64_t queried_number(const Database& cache, const char* sql) {
  return std::stoll(cache.run(sql).at(0));
}

std::int64_t in_megabytes(double gigabytes) { return std::llround(gigabytes * 1000); }

/// It lies in a number that SQLite's header has for any use. That is 0 until a limit is set.
std::int64_t stored_megabytes(const Database& cache) { return queried_number(cache, "PRAGMA user_version"); }

}  // namespace

void set_cache_limit(const Database& cache, double gigabytes) {
  const std::int64_t megabytes = in_megabytes(gigabytes);
  if (stored_megabytes(cache) == megabytes) return;
  cache.run("BEGIN IMMEDIATE");
  cache.run(fmt::format("PRAGMA user_version = {}", megabytes).c_str());
  CacheSpace space(cache);
  space.make_room(0);
  cache.run("COMMIT");
  space.shrink_file();
}

CacheSpace::CacheSpace(const Database& cache)
    : cache_(cache), page_bytes_(queried_number(cache, "PRAGMA page_size")) {
  const std::int64_t stored = stored_megabytes(cache);
  limit_ = megabyte * (stored > 0 ? stored : in_megabytes(default_cache_limit));
}

bool CacheSpace::make_room(std::size_t entry_bytes) {
  // A page of a long value starts with the next page's number.
  const std::int64_t needed = entry_bytes + entry_bytes / 100 + spare_pages * page_bytes_;
  if (needed > limit_ / 2) return false;
  if (surely_free_ < needed) surely_free_ = free_bytes();
  while (surely_free_ < needed) {
    // A new row's number is above all others.
    const auto dropped = cache_.run(
        "DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries ORDER BY rowid LIMIT 8) RETURNING 1");
    if (dropped.empty()) return false;
    surely_free_ = free_bytes();
  }
  surely_free_ -= needed;
  return true;
}

void CacheSpace::shrink_file() const {
  if (bytes_in("PRAGMA page_count") <= limit_) return;
  note("shrinking the cache to its limit of {}, which `cache_limit` changes", size_in_words(limit_));
  cache_.run("VACUUM");
}

std::int64_t CacheSpace::bytes_in(const char* count_of_pages) const {
  return page_bytes_ * queried_number(cache_, count_of_pages);
}

std::int64_t CacheSpace::free_bytes() const {
  return limit_ - bytes_in("PRAGMA page_count") + bytes_in("PRAGMA freelist_count");
}

}  // namespace anfe
