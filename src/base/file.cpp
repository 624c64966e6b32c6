#include "anfe/base/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "anfe/base/descriptors.hpp"
#include "anfe/base/digest.hpp"
#include "anfe/base/streams.hpp"
#include "anfe/base/text.hpp"
#include "reserved_outputs.hpp"

namespace anfe {
namespace {

constexpr std::size_t write_buffer_size = 1 << 20;

UsageError also_an_input(const fs::path& output) {
  return UsageError("{} is also an input, and would be lost; choose another output", output);
}

/// A file that the user has closed to others stays so when it is replaced.
bool set_permissions(int descriptor, Access access, const fs::path& replaced) {
  if (access == Access::owner) return fchmod(descriptor, 0600) == 0;
  // Some file systems have no permissions to set.
  if (struct stat earlier{}; stat(replaced.c_str(), &earlier) == 0)
    fchmod(descriptor, (earlier.st_mode & 0666) | 0600);
  return true;
}

}  // namespace

InputFile::InputFile(fs::path path)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)) {
  if (descriptor_ < 0) throw Error("{}: {}", path_, std::strerror(errno));
  struct stat status{};
  if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) {
    close(descriptor_);
    throw Error("{}: is {}, not a regular file", path_,
                S_ISDIR(status.st_mode) ? "a folder" : "a pipe or device");
  }
  if (const fs::path output = output_that_replaces(status); !output.empty()) {
    close(descriptor_);
    throw also_an_input(output);
  }
  size_ = status.st_size;
}

InputFile::~InputFile() { close(descriptor_); }

std::size_t InputFile::read(std::span<char> buffer) {
  std::size_t filled = 0;
  while (filled < buffer.size()) {
    const ssize_t count = ::read(descriptor_, buffer.data() + filled, buffer.size() - filled);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) throw Error("{}: {}", path_, std::strerror(errno));
    if (count > 0) filled += count;
  }
  return filled;
}

std::string read_file(const fs::path& path, std::uint64_t limit) {
  InputFile file(path);
  if (file.size() > limit) {
    throw TooLarge("{}: has {}, above the limit of {}", path, size_in_words(file.size()),
                   size_in_words(limit));
  }
  std::string bytes(file.size(), '\0');
  bytes.resize(file.read(bytes));
  return bytes;
}

AtomicFile::AtomicFile(const fs::path& path, Access access) : path_(path) {
  if (const auto named = descriptor_named(path)) {
    descriptor_ = fcntl(*named, F_DUPFD_CLOEXEC, 0);  // opening it anew would forget `>>`
  } else if (is_stream(path)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    std::error_code ignored;
    if (fs::is_directory(path, ignored) || !path.has_filename())
      throw Error("cannot write {}: it is a folder", path);
    if (fs::is_symlink(path, ignored)) path_ = fs::weakly_canonical(path);
    make_folder(path_.parent_path());
    partial_ = path_.parent_path() / fmt::format(".anfe-{}.partial", short_digest(path_.filename().native()));
    // The partial file's name is fixed, so the next run reuses what a killed one left.
    descriptor_ = open_locked(partial_, access);
    if (descriptor_ >= 0 && (ftruncate(descriptor_, 0) != 0 || !set_permissions(descriptor_, access, path_)))
      close(std::exchange(descriptor_, -1));
  }
  if (descriptor_ < 0) fail();
}

AtomicFile::~AtomicFile() {
  if (!partial_.empty()) unlink(partial_.c_str());
  close(descriptor_);
}

void AtomicFile::write(std::string_view bytes) {
  if (buffer_.size() + bytes.size() <= write_buffer_size) {
    buffer_ += bytes;
    return;
  }
  flush(buffer_);
  buffer_.clear();
  flush(bytes);
}

void AtomicFile::finish_writing() {
  flush(buffer_);
  buffer_.clear();
  if (!partial_.empty() && fsync(descriptor_) != 0) fail();
}

void AtomicFile::commit() {
  finish_writing();
  if (!partial_.empty() && rename(partial_.c_str(), path_.c_str()) != 0) fail();
  partial_.clear();
}

void AtomicFile::flush(std::string_view bytes) {
  if (write_all(descriptor_, bytes)) return;
  // A reader such as `head` has seen enough. The run's other files are still to be written.
  if (errno != EPIPE || !is_standard_output(path_)) fail();
}

void AtomicFile::fail() const { throw Error("cannot write {}: {}", path_, std::strerror(errno)); }

void AtomicFiles::commit() {
  for (AtomicFile& file : files_) file.finish_writing();
  for (AtomicFile& file : files_) file.commit();
}

void write_file(const fs::path& path, std::string_view bytes, Access access) {
  AtomicFile file(path, access);
  file.write(bytes);
  file.commit();
}

bool is_free_for(const fs::path& path, std::string_view bytes) {
  if (!fs::exists(fs::symlink_status(path))) return true;
  return fs::is_regular_file(path) && fs::file_size(path) == bytes.size() &&
         read_file(path, bytes.size()) == bytes;
}

void check_not_an_input(const fs::path& output, const std::vector<fs::path>& inputs) {
  for (const fs::path& input : inputs) {
    std::error_code ignored;
    if (fs::equivalent(output, input, ignored) || fs::equivalent(output, input / "manifest.csv", ignored))
      throw also_an_input(output);
  }
}

void check_writable(const fs::path& path) {
  // Opening a named pipe would wait for its reader, and closing it would end the reading.
  if (descriptor_named(path) || !is_stream(path)) const AtomicFile trial(path);
}

void make_folder(const fs::path& folder, Access access) {
  if (folder.empty()) return;
  std::error_code error;
  if (fs::create_directories(folder, error) && access == Access::owner) {
    fs::permissions(folder, fs::perms::owner_all, error);
  }
  if (error) throw Error("cannot create the folder {}: {}", folder, error.message());
}

}  // namespace anfe
