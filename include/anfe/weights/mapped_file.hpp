#pragma once

#include <string_view>

#include "anfe/base/file.hpp"

namespace anfe {

/// A file's bytes, of which only those that are looked at are read.
class MappedFile {
 public:
  explicit MappedFile(const fs::path& path);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  std::string_view bytes() const { return {static_cast<const char*>(start_), size_}; }

 private:
  std::size_t size_;
  void* start_ = nullptr;
};

}  // namespace anfe
