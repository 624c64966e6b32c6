#pragma once

#include <cstdint>
#include <filesystem>
#include <list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "anfe/base/error.hpp"

namespace anfe {

namespace fs = std::filesystem;

/// A regular file, open for reading. Pipes and devices are refused without waiting on them.
class InputFile {
 public:
  explicit InputFile(fs::path path);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  std::uint64_t size() const { return size_; }

  /// Fills `buffer`, or as much of it as the file has left. Returns the count.
  std::size_t read(std::span<char> buffer);

 private:
  fs::path path_;
  int descriptor_;
  std::uint64_t size_ = 0;
};

/// The whole file. Throws `TooLarge`, before reading, if it has more than `limit` bytes.
std::string read_file(const fs::path& path, std::uint64_t limit);

/// Who may read a new file. Embeddings and pictures of faces are `owner`.
enum class Access { everyone, owner };

/// A file that appears whole on `commit`, or not at all; until then an earlier one stays as it was.
/// Missing folders are created. Writers of one path take turns.
class AtomicFile {
 public:
  explicit AtomicFile(const fs::path& path, Access access = Access::everyone);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);

  void commit();

 private:
  friend class AtomicFiles;

  void finish_writing();
  void flush(std::string_view bytes);
  [[noreturn]] void fail() const;

  fs::path path_;
  fs::path partial_;  // empty when writing straight to a device or a pipe
  int descriptor_ = -1;
  std::string buffer_;
};

/// Files that belong together. All are on the disk before the first replaces an earlier one, so a failure
/// leaves no mixture. They appear in the order in which they were added.
class AtomicFiles {
 public:
  AtomicFile& add(const fs::path& path, Access access = Access::everyone) {
    return files_.emplace_back(path, access);
  }
  void commit();

 private:
  std::list<AtomicFile> files_;
};

void write_file(const fs::path& path, std::string_view bytes, Access access = Access::everyone);

/// Whether `bytes` can go to `path` with nothing lost: no file is there, or the same one.
bool is_free_for(const fs::path& path, std::string_view bytes);

/// Throws if writing `output` would replace one of `inputs`, or the manifest of one that is a folder.
void check_not_an_input(const fs::path& output, const std::vector<fs::path>& inputs);

/// Throws now if `path` could not be written later, so that a long run is not wasted.
void check_writable(const fs::path& path);

/// Creates the folder and its parents. With `Access::owner`, a new last folder is closed to others.
void make_folder(const fs::path& folder, Access access = Access::everyone);

}  // namespace anfe

template <>
struct fmt::formatter<std::filesystem::path> : fmt::formatter<std::string_view> {
  auto format(const std::filesystem::path& path, fmt::format_context& context) const {
    return fmt::formatter<std::string_view>::format(path.native(), context);
  }
};
