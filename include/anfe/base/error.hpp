#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace anfe {

/// Bad input or a failed operation, in words for the user. Exit status 1.
/// Expected outcomes, such as an image without a face, are results and never exceptions.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}

  virtual int exit_status() const { return 1; }
};

/// The command line asks for something that does not exist or cannot be combined.
class UsageError : public Error {
 public:
  using Error::Error;
  int exit_status() const override { return 2; }
};

/// Input past a stated limit of size.
class TooLarge : public Error {
 public:
  using Error::Error;
};

}  // namespace anfe
