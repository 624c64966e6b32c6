#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace anfe {

/// Bad input or a failed operation, in words for the user. Exit status 1.
/// A message names an option as `min_size`, in backticks, and the commands show that as --min-size.
/// Expected outcomes, such as an image without a face, are results and never exceptions.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}

  virtual int exit_status() const { return 1; }
};

/// The options ask for something that does not exist or cannot be combined.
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

/// For `with_context`.
[[noreturn]] void rethrow_with_context(std::string_view context);

/// Calls `action`. An `Error` there, or a missing key or wrong type in a file that it reads, becomes an
/// `Error` that starts with `context`.
template <typename Action>
auto with_context(std::string_view context, const Action& action) try {
  return action();
} catch (...) {
  rethrow_with_context(context);
}

/// Throws `UsageError` unless the option's value lies within the bounds.
inline void check_range(std::string_view option, double value, double lowest, double highest) {
  if (value >= lowest && value <= highest) return;
  throw UsageError("`{}` takes a number from {} to {}, not {}", option, lowest, highest, value);
}

}  // namespace anfe
