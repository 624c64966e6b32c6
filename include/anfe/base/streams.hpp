#pragma once

#include <exception>
#include <optional>

#include "anfe/base/file.hpp"

namespace anfe {

/// Whoever read standard output has gone, as `head` does. Not an `Error`: the command ends in silence.
struct OutputClosed : std::exception {
  const char* what() const noexcept override { return "standard output was closed"; }
};

/// For a command's start. Standard output is from now on for results alone, and what libraries print goes to
/// standard error. A closed pipe no longer kills the process.
void take_over_standard_streams();

/// Standard output as the process was given it.
int standard_output();

/// The descriptor that a name such as `/dev/stdout` or `/dev/fd/3` stands for, also behind links.
std::optional<int> descriptor_named(const fs::path& path);

/// Whether the path names a descriptor, a pipe or a device. Those are written to, and never replaced.
bool is_stream(const fs::path& path);

/// Whether the path names a descriptor that leads where standard output does.
bool is_standard_output(const fs::path& path);

}  // namespace anfe
