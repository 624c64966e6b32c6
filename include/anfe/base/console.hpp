#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

// The standard streams, for the commands. The rest of the library never writes to them.
namespace anfe {

/// For a command's start: warnings go to standard error, and so do notes and progress unless it is `quiet`.
/// Each message goes through `reword` first.
void listen_on_standard_error(bool quiet, const std::function<std::string(std::string_view)>& reword);

/// Writes one line to standard error, made printable. Thread-safe.
void write_message(std::string_view line);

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

}  // namespace anfe
