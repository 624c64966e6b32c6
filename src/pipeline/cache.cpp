#include "anfe/pipeline/cache.hpp"

#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>

#include <utility>

#include "anfe/base/console.hpp"
#include "anfe/base/digest.hpp"

namespace anfe {
namespace {

constexpr std::size_t seal_length = 16;

/// SQLite does not notice a changed byte in a value, so each value starts with this digest.
std::string seal(const std::string& key, std::string_view value) {
  return short_digest(key + std::string(value));
}

using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

/// Runs a statement with these parameters up to its first row, and gives SQLite's code.
int step(sqlite3* database, const char* sql, std::initializer_list<std::string_view> parameters,
         Statement& statement) {
  sqlite3_stmt* prepared = nullptr;
  const int code = sqlite3_prepare_v2(database, sql, -1, &prepared, nullptr);
  statement = {prepared, sqlite3_finalize};
  if (code != SQLITE_OK) return code;
  int position = 0;
  for (const std::string_view bytes : parameters) {
    sqlite3_bind_blob64(prepared, ++position, bytes.data(), bytes.size(), SQLITE_STATIC);
  }
  return sqlite3_step(prepared);
}

int execute(sqlite3* database, const char* sql, std::initializer_list<std::string_view> parameters = {}) {
  Statement statement(nullptr, sqlite3_finalize);
  const int code = step(database, sql, parameters, statement);
  return code == SQLITE_DONE ? SQLITE_OK : code;
}

}  // namespace

Cache::Cache(const fs::path& folder) : database_(nullptr, sqlite3_close) {
  if (folder.empty()) return;
  file_ = fs::absolute(folder / "cache.sqlite");
  try {
    make_folder(folder, Access::owner);
    open();
  } catch (const Error& error) {
    note("going on without the cache: {}", error.what());
  }
}

Cache::~Cache() { flush(); }

// The default journal is kept: a write-ahead log does not work on network file systems.
void Cache::open() {
  // SQLite would create a file that others can read.
  const int created = ::open(file_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (created >= 0) close(created);
  sqlite3* database = nullptr;
  int code = sqlite3_open_v2(file_.c_str(), &database, SQLITE_OPEN_READWRITE, nullptr);
  database_.reset(database);
  sqlite3_busy_timeout(database, 60'000);
  if (code == SQLITE_OK)
    code = execute(database, "CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, value BLOB)");
  if (code != SQLITE_OK) recover(code);
}

void Cache::recover(int code) {
  database_.reset();
  const bool damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR;
  if (!damaged || std::exchange(replaced_, true))
    return note("going on without the cache: {}: {}", file_, sqlite3_errstr(code));
  note("{} was damaged, and starts afresh", file_);
  std::error_code ignored;
  fs::remove(file_, ignored);
  fs::remove(file_.native() + "-journal", ignored);
  open();
}

std::optional<std::string> Cache::get(const std::string& key) {
  if (file_.empty()) return std::nullopt;
  std::string sealed;
  {
    const std::scoped_lock lock(mutex_);
    if (!database_) return std::nullopt;
    Statement row(nullptr, sqlite3_finalize);
    const int code = step(database_.get(), "SELECT value FROM entries WHERE key = ?", {key}, row);
    if (code == SQLITE_ROW && sqlite3_column_bytes(row.get(), 0) > 0) {
      sealed.assign(static_cast<const char*>(sqlite3_column_blob(row.get(), 0)),
                    sqlite3_column_bytes(row.get(), 0));
    }
    row.reset();
    if (code != SQLITE_ROW && code != SQLITE_DONE) recover(code);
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
  int code = execute(database_.get(), "BEGIN IMMEDIATE");
  for (const auto& [key, value] : entries) {
    if (code == SQLITE_OK)
      code = execute(database_.get(), "INSERT OR REPLACE INTO entries VALUES (?, ?)", {key, value});
  }
  if (code == SQLITE_OK) code = execute(database_.get(), "COMMIT");
  if (code != SQLITE_OK) recover(code);
  since_flush_ = {};
}

}  // namespace anfe
