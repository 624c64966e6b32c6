#include "anfe/pipeline/cache.hpp"

#include <utility>

#include "anfe/base/digest.hpp"
#include "anfe/base/interrupt.hpp"
#include "anfe/base/notes.hpp"
#include "cache_limit.hpp"

namespace anfe {
namespace {

constexpr std::size_t seal_length = 16;

/// SQLite does not notice a changed byte in a value, so each value starts with this digest.
std::string seal(const std::string& key, std::string_view value) {
  return short_digest(key + std::string(value));
}

}  // namespace

Cache::Cache(const fs::path& folder, std::optional<double> limit) : new_limit_(limit) {
  if (folder.empty()) return;
  file_ = folder / "cache.sqlite";
  try {
    make_folder(folder, Access::owner);
    open();
  } catch (const Error& error) {
    note("going on without the cache: {}", error.what());
  }
}

Cache::~Cache() { flush(); }

// The default journal is kept: a write-ahead log does not work on network file systems.
void Cache::open() try {
  database_.emplace(file_).run("CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, value BLOB)");
  if (new_limit_) set_cache_limit(*database_, *new_limit_);
} catch (const DatabaseError& failure) {
  recover(failure);
}

void Cache::recover(const DatabaseError& failure) {
  const bool is_mended = database_ && database_->has_been_replaced();  // by another process
  database_.reset();
  if (interrupt_requested()) return;
  if (!(failure.damaged || is_mended) || std::exchange(replaced_, true))
    return note("going on without the cache: {}", failure.what());
  if (!is_mended) {
    note("{} was damaged, and starts afresh", file_);
    std::error_code ignored;
    fs::remove(file_, ignored);
    fs::remove(file_.native() + "-journal", ignored);
  }
  open();
}

std::optional<std::string> Cache::get(const std::string& key) {
  if (file_.empty()) return std::nullopt;
  std::string sealed;
  {
    const std::scoped_lock lock(mutex_);
    if (!database_) return std::nullopt;
    try {
      for (std::string& row : database_->run("SELECT value FROM entries WHERE key = ?", {key}))
        sealed = std::move(row);
    } catch (const DatabaseError& failure) {
      recover(failure);
    }
  }
  if (sealed.size() < seal_length) return std::nullopt;
  std::string value = sealed.substr(seal_length);
  return sealed.starts_with(seal(key, value)) ? std::optional(std::move(value)) : std::nullopt;
}

void Cache::put(const std::string& key, std::string_view value) {
  if (file_.empty()) return;
  std::string sealed = seal(key, value).append(value);
  const std::scoped_lock lock(mutex_);
  unwritten_[key] = std::move(sealed);
  if (since_flush_.seconds() > 1) flush();
}

void Cache::flush() {
  const auto entries = std::exchange(unwritten_, {});
  if (!database_ || entries.empty()) return;
  try {
    database_->run("BEGIN IMMEDIATE");
    CacheSpace space(*database_);
    for (const auto& [key, value] : entries) {
      if (space.make_room(key.size() + value.size()))
        database_->run("INSERT OR REPLACE INTO entries VALUES (?, ?)", {key, value});
    }
    database_->run("COMMIT");
    space.shrink_file();
  } catch (const DatabaseError& failure) {
    recover(failure);
  }
  since_flush_ = {};
}

}  // namespace anfe
