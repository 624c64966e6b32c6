#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "anfe/base/database.hpp"
#include "anfe/base/progress.hpp"

namespace anfe {

/// Bytes by key, in one SQLite file that only the user can read. Threads and processes may share it.
/// It never fails a run: a damaged entry is a miss, a damaged file is replaced, and after any other
/// fault the run goes on without it. At its limit, the entries that were written first make room.
class Cache {
 public:
  /// With an empty `folder` it keeps nothing. A `limit`, in GB, is stored in the file for all later runs.
  explicit Cache(const fs::path& folder, std::optional<double> limit = {});
  ~Cache();

  std::optional<std::string> get(const std::string& key);

  /// Entries reach the file within a second or so, and all of them on destruction.
  void put(const std::string& key, std::string_view value);

 private:
  void open();
  void flush();
  void recover(const DatabaseError& failure);

  fs::path file_;
  std::optional<double> new_limit_;
  std::mutex mutex_;
  std::optional<Database> database_;
  std::map<std::string, std::string> unwritten_;
  Stopwatch since_flush_;
  bool replaced_ = false;
};

}  // namespace anfe
