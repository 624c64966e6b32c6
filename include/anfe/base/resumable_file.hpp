#pragma once

#include <functional>

#include "anfe/base/file.hpp"

namespace anfe {

/// A file that is filled by one process at a time, and that a later run goes on with.
/// Unless it is empty or committed, it stays when this object ends.
class ResumableFile {
 public:
  /// Waits for its turn. `on_wait` is called first if another process has the file.
  ResumableFile(fs::path path, const std::function<void()>& on_wait);
  ~ResumableFile();
  ResumableFile(const ResumableFile&) = delete;
  ResumableFile& operator=(const ResumableFile&) = delete;

  const fs::path& path() const { return path_; }
  std::uint64_t size() const { return size_; }

  void append(std::string_view bytes);
  void clear();

  /// Gives the file its final name.
  void commit(const fs::path& destination);

 private:
  [[noreturn]] void fail() const;

  fs::path path_;
  int descriptor_ = -1;
  std::uint64_t size_ = 0;
  bool committed_ = false;
};

}  // namespace anfe
