#pragma once

#include <span>

#include "anfe/base/file.hpp"

namespace anfe {

/// A file that has no name and vanishes with the process, so that no other user can open it.
class ScratchFile {
 public:
  /// It lies in `folder`, or failing that among the system's temporary files. `content` is for messages.
  ScratchFile(const fs::path& folder, std::string content);
  ~ScratchFile();
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;

  /// Both are thread-safe.
  void write_at(std::size_t offset, std::span<const std::byte> bytes) const;
  void read_at(std::size_t offset, std::span<std::byte> bytes) const;

 private:
  [[noreturn]] void fail() const;

  fs::path folder_;
  std::string content_;
  int descriptor_ = -1;
};

}  // namespace anfe
