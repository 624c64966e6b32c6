#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "anfe/base/file.hpp"

struct sqlite3;

namespace anfe {

class DatabaseError : public Error {
 public:
  DatabaseError(const fs::path& file, int code);

  /// The file is not a sound database, as against one that is busy, read-only or on a full disk.
  bool damaged;
};

/// One SQLite file that only the user can read. Everything throws `DatabaseError`. One thread at a time.
class Database {
 public:
  /// Creates the file if it is absent. A statement waits for another process's lock, with a note, for
  /// a minute or until an interrupt.
  explicit Database(const fs::path& file);

  /// Runs one statement, and gives the first column of its rows. Parameters and values are bytes.
  std::vector<std::string> run(const char* sql,
                               std::initializer_list<std::string_view> parameters = {}) const;

  /// Whether the file's name now leads to another file than the open one, or to none.
  bool has_been_replaced() const;

 private:
  void expect(int code, int wanted) const;

  fs::path file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace anfe
