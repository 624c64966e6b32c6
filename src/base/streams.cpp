#include "anfe/base/streams.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <csignal>

#include "anfe/base/text.hpp"

namespace anfe {
namespace {

int results_descriptor = STDOUT_FILENO;

/// Or the next file that is opened would get its number, and with it the messages.
void fill_if_closed(int descriptor) {
  if (fcntl(descriptor, F_GETFD) >= 0) return;
  const int nothing = open("/dev/null", O_RDONLY);  // writing still fails
  if (nothing == descriptor) return;
  dup2(nothing, descriptor);
  close(nothing);
}

}  // namespace

void take_over_standard_streams() {
  std::signal(SIGPIPE, SIG_IGN);
  fill_if_closed(STDOUT_FILENO);
  fill_if_closed(STDERR_FILENO);
  constexpr int above_those_of_scripts = 100;
  const int copy = fcntl(results_descriptor, F_DUPFD_CLOEXEC, above_those_of_scripts);
  if (copy < 0) return;
  results_descriptor = copy;
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

int standard_output() { return results_descriptor; }

std::optional<int> descriptor_named(const fs::path& path) {
  constexpr int max_links = 40;
  std::error_code error;
  fs::path step = fs::absolute(path, error);
  for (int links = 0; links < max_links && !error; ++links) {
    const auto number = parse_integer(step.filename().native());
    if (number >= 0 && number <= INT_MAX && fs::equivalent(step.parent_path(), "/proc/self/fd", error))
      return number == STDOUT_FILENO ? standard_output() : static_cast<int>(*number);
    step = step.parent_path() / fs::read_symlink(step, error);
  }
  return std::nullopt;
}

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return descriptor_named(path) || fs::is_other(path, ignored);
}

bool is_standard_output(const fs::path& path) {
  const std::optional<int> descriptor = descriptor_named(path);
  struct stat named{}, output{};
  return descriptor && fstat(*descriptor, &named) == 0 && fstat(standard_output(), &output) == 0 &&
         named.st_dev == output.st_dev && named.st_ino == output.st_ino;
}

}  // namespace anfe
