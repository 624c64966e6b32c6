#include "anfe/weights/mapped_file.hpp"

#include <sys/mman.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

namespace anfe {

MappedFile::MappedFile(const fs::path& path) : size_(InputFile(path).size()) {
  if (size_ == 0) return;
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
  start_ = file ? mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0) : MAP_FAILED;
  if (start_ == MAP_FAILED) throw Error("cannot read {}: {}", path, std::strerror(errno));
}

MappedFile::~MappedFile() {
  if (start_) munmap(start_, size_);
}

}  // namespace anfe
