#include "anfe/base/database.hpp"

#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>

#include <thread>

#include "anfe/base/interrupt.hpp"
#include "anfe/base/notes.hpp"

namespace anfe {
namespace {

constexpr int tries_a_second = 50;

/// SQLite calls this while another process has the lock, and tries again if it gives 1.
int wait_for_lock(void* file, int tries) {
  // After an interrupt there is still a moment in which to save the work done.
  if (tries >= (interrupt_requested() ? tries_a_second / 2 : 60 * tries_a_second)) return 0;
  if (tries == 2 * tries_a_second)
    note("{} is locked by another process; waiting for up to a minute", *static_cast<const fs::path*>(file));
  std::this_thread::sleep_for(std::chrono::milliseconds(1000 / tries_a_second));
  return 1;
}

}  // namespace

DatabaseError::DatabaseError(const fs::path& file, int code)
    : Error("{}: {}", file, sqlite3_errstr(code)), damaged(code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {}

Database::Database(const fs::path& file) : file_(file), connection_(nullptr, sqlite3_close) {
  // SQLite would create a file that others can read, and take a name that starts with "file:" for a URI.
  const int created = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (created >= 0) close(created);
  sqlite3* connection = nullptr;
  const int code = sqlite3_open_v2(fs::absolute(file).c_str(), &connection, SQLITE_OPEN_READWRITE, nullptr);
  connection_.reset(connection);
  expect(code, SQLITE_OK);
  sqlite3_busy_handler(connection, wait_for_lock, &file_);
}

std::vector<std::string> Database::run(const char* sql,
                                       std::initializer_list<std::string_view> parameters) const {
  sqlite3_stmt* statement = nullptr;
  expect(sqlite3_prepare_v2(connection_.get(), sql, -1, &statement, nullptr), SQLITE_OK);
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
  int position = 0;
  for (const std::string_view bytes : parameters)
    expect(sqlite3_bind_blob64(statement, ++position, bytes.data(), bytes.size(), SQLITE_STATIC), SQLITE_OK);

  std::vector<std::string> rows;
  int code = 0;
  while ((code = sqlite3_step(statement)) == SQLITE_ROW) {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, 0));
    rows.emplace_back(bytes, bytes + sqlite3_column_bytes(statement, 0));
  }
  expect(code, SQLITE_DONE);
  return rows;
}

bool Database::has_been_replaced() const {
  int moved = 0;
  sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
  return moved != 0;
}

void Database::expect(int code, int wanted) const {
  if (code != wanted) throw DatabaseError(file_, code);
}

}  // namespace anfe
