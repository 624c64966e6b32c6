#pragma once

#include <optional>
#include <string>

#include "anfe/base/file.hpp"

namespace anfe {

/// A file's digest, noted with the file's size, inode and times so that later runs need not read it.
/// Any write to the file voids the note. Where notes cannot be kept, nothing is known.
class KnownDigest {
 public:
  /// Looks at the file as it is now, so make this before reading it. `part` names what of it is hashed.
  KnownDigest(const fs::path& file, const std::string& part);

  std::optional<std::string> recall() const;
  void remember(const std::string& digest) const;

 private:
  fs::path note_;
  std::string state_;
};

}  // namespace anfe
