#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>
#include <string_view>

namespace anfe {

/// Silences notes and progress. Errors and results are still written.
void set_quiet(bool quiet);
bool is_quiet();

/// Writes one line to standard error, made printable, even when quiet. Thread-safe.
void write_message(std::string_view line);

/// Replaces the last line of a terminal with `line`, which the next message erases.
void write_status(std::string_view line);

/// Writes results to standard output at once. Throws if they cannot be written.
void write_output(std::string_view text);

/// Standard input, a record at a time as it arrives. An interrupt ends the wait.
class InputLines {
 public:
  /// With `'\n'`, a carriage return before it is dropped too.
  explicit InputLines(char separator) : separator_(separator) {}

  /// The next record that is not empty, or nothing at the end.
  std::optional<std::string> next();

 private:
  char separator_;
  std::string pending_;
  bool ended_ = false;
};

/// Tells the user something that does not stop the run.
template <typename... Args>
void note(fmt::format_string<Args...> format, Args&&... args) {
  if (!is_quiet()) write_message(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace anfe
