#include "anfe/base/descriptors.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <thread>
#include <utility>

#include "anfe/base/interrupt.hpp"

namespace anfe {
namespace {

bool is_still_at(const fs::path& path, int descriptor) {
  struct stat held{}, current{};
  return fstat(descriptor, &held) == 0 && lstat(path.c_str(), &current) == 0 && held.st_ino == current.st_ino;
}

}  // namespace

// It polls, since a signal wakes only one thread from a blocking lock.
int open_locked(const fs::path& path, Access access, const std::function<void()>& on_wait) {
  for (bool waited = false;;) {
    const int descriptor = open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_CLOEXEC,
                                access == Access::owner ? 0600 : 0666);
    if (descriptor < 0) return descriptor;
    // Some cluster file systems have no locks. They are written without.
    const bool is_taken = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (!is_taken && is_still_at(path, descriptor)) return descriptor;
    close(descriptor);
    if (on_wait && !std::exchange(waited, true)) on_wait();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    stop_if_interrupted();
  }
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
      continue;
    }
    stop_if_interrupted();
    if (errno != EAGAIN) return false;
    pollfd full_pipe{.fd = descriptor, .events = POLLOUT};  // whoever made it chose not to block
    poll(&full_pipe, 1, 100);
  }
  return true;
}

}  // namespace anfe
