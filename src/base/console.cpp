#include "anfe/base/console.hpp"

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <mutex>

#include "anfe/base/error.hpp"
#include "anfe/base/interrupt.hpp"
#include "anfe/base/text.hpp"

namespace anfe {
namespace {

std::atomic<bool> silenced = false;

void write_error_stream(std::string_view text, bool is_status) {
  static std::mutex mutex;
  static bool status_shown = false;
  const std::scoped_lock lock(mutex);
  const std::string line = (status_shown ? "\r\x1b[K" : "") + printable(text) + (is_status ? "" : "\n");
  std::fwrite(line.data(), 1, line.size(), stderr);
  status_shown = is_status && !text.empty();
}

}  // namespace

void set_quiet(bool quiet) { silenced = quiet; }
bool is_quiet() { return silenced; }

void write_message(std::string_view line) { write_error_stream(line, false); }
void write_status(std::string_view line) { write_error_stream(line, true); }

void write_output(std::string_view text) {
  write_status("");
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    stop_if_interrupted();
    throw Error("cannot write to standard output: {}", std::strerror(errno));
  }
}

}  // namespace anfe
