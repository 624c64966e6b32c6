#include "anfe/base/database.hpp"

#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>

namespace anfe {

DatabaseError::DatabaseError(const fs::path& file, int code)
    : Error("{}: {}", file, sqlite3_errstr(code)),
      damaged(code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) {}

Database::Database(const fs::path& file) : file_(file), connection_(nullptr, sqlite3_close) {
  // SQLite would create a file that others can read, and take a name that starts with "file:" for a URI.
  const int created = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (created >= 0) close(created);
  sqlite3* connection = nullptr;
  const int code = sqlite3_open_v2(fs::absolute(file).c_str(), &connection, SQLITE_OPEN_READWRITE, nullptr);
  connection_.reset(connection);
  expect(code, SQLITE_OK);
  sqlite3_busy_timeout(connection, 60'000);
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

void Database::expect(int code, int wanted) const {
  if (code != wanted) throw DatabaseError(file_, code);
}

}  // namespace anfe
