#include "anfe/base/console.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <mutex>

#include "anfe/base/descriptors.hpp"
#include "anfe/base/error.hpp"
#include "anfe/base/interrupt.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/base/streams.hpp"
#include "anfe/base/text.hpp"
#include "reserved_outputs.hpp"

namespace anfe {
namespace {

void write_error_stream(std::string_view text, bool is_status) {
  static std::mutex mutex;
  static bool status_shown = false;
  const std::scoped_lock lock(mutex);
  const std::string line = (status_shown ? "\r\x1b[K" : "") + printable(text) + (is_status ? "" : "\n");
  std::fwrite(line.data(), 1, line.size(), stderr);
  status_shown = is_status && !text.empty();
}

/// Replaces the last line of a terminal with `line`, which the next message erases.
void write_status(std::string_view line) { write_error_stream(line, true); }

}  // namespace

void listen_on_standard_error(bool quiet, const std::function<std::string(std::string_view)>& reword) {
  const auto write = [reword](std::string_view message) { write_message(reword(message)); };
  Listener console{.on_warning = write};
  if (!quiet) console.on_note = write;
  if (!quiet && isatty(STDERR_FILENO)) console.on_progress = write_status;
  set_listener(std::move(console));
}

void write_message(std::string_view line) { write_error_stream(line, false); }

void write_output(std::string_view text) {
  write_status("");
  if (is_standard_output_reserved() || write_all(standard_output(), text)) return;
  if (errno == EPIPE) throw OutputClosed();
  throw Error("cannot write to standard output: {}", std::strerror(errno));
}

std::optional<std::string> InputLines::next() {
  constexpr std::size_t longest = 65'536;
  while (!ended_ || !pending_.empty()) {
    const std::size_t end = pending_.find(separator_);
    if (end != std::string::npos || ended_) {
      std::string line = pending_.substr(0, end);
      pending_.erase(0, line.size() + 1);
      if (separator_ == '\n' && line.ends_with('\r')) line.pop_back();
      if (line.find('\0') != std::string::npos)
        throw Error("standard input is not a list of paths, one to a line");
      if (!line.empty()) return line;
      continue;
    }
    if (pending_.size() > longest) throw TooLarge("standard input has a line of more than {} bytes", longest);
    stop_if_interrupted();
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, 100) <= 0) continue;
    char block[4096];
    const ssize_t count = read(STDIN_FILENO, block, sizeof block);
    if (count < 0) throw Error("cannot read standard input: {}", std::strerror(errno));
    pending_.append(block, count);
    ended_ = count == 0;
  }
  return std::nullopt;
}

}  // namespace anfe
