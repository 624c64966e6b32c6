#include "anfe/base/scratch_file.hpp"

#include <unistd.h>

#include <cstring>

namespace anfe {
namespace {

bool can_write_in(const fs::path& folder) try {
  if (folder.empty()) return false;
  make_folder(folder, Access::owner);
  return access(folder.c_str(), W_OK) == 0;
} catch (const Error&) {
  return false;
}

}  // namespace

ScratchFile::ScratchFile(const fs::path& folder, std::string content)
    : folder_(can_write_in(folder) ? folder : fs::temp_directory_path()), content_(std::move(content)) {
  std::string name = folder_ / "scratch-XXXXXX";
  descriptor_ = mkstemp(name.data());
  if (descriptor_ < 0) fail();
  unlink(name.c_str());
}

ScratchFile::~ScratchFile() { close(descriptor_); }

void ScratchFile::write_at(std::size_t offset, std::span<const std::byte> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t written = pwrite(descriptor_, &bytes[done], bytes.size() - done, offset + done);
    if (written < 0) fail();
    done += written;
  }
}

void ScratchFile::read_at(std::size_t offset, std::span<std::byte> bytes) const {
  if (pread(descriptor_, bytes.data(), bytes.size(), offset) != std::ssize(bytes)) fail();
}

void ScratchFile::fail() const {
  throw Error("{}: cannot keep {} there: {}", folder_, content_, std::strerror(errno));
}

}  // namespace anfe
