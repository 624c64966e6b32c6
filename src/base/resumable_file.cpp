#include "anfe/base/resumable_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "anfe/base/descriptors.hpp"

namespace anfe {

ResumableFile::ResumableFile(fs::path path, const std::function<void()>& on_wait) : path_(std::move(path)) {
  make_folder(path_.parent_path());
  descriptor_ = open_locked(path_, Access::everyone, on_wait);
  if (descriptor_ < 0) fail();
  size_ = lseek(descriptor_, 0, SEEK_END);
}

ResumableFile::~ResumableFile() {
  if (size_ == 0 && !committed_) unlink(path_.c_str());
  close(descriptor_);
}

void ResumableFile::append(std::string_view bytes) {
  if (!write_all(descriptor_, bytes)) fail();
  size_ += bytes.size();
}

void ResumableFile::clear() {
  if (ftruncate(descriptor_, 0) != 0) fail();
  size_ = 0;
}

void ResumableFile::commit(const fs::path& destination) {
  if (fsync(descriptor_) != 0 || rename(path_.c_str(), destination.c_str()) != 0) fail();
  committed_ = true;
}

void ResumableFile::fail() const { throw Error("cannot write {}: {}", path_, std::strerror(errno)); }

}  // namespace anfe
