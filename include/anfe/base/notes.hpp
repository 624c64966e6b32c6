#pragma once

#include <fmt/format.h>

#include <functional>
#include <string_view>

// What the library has to tell beside its results. It writes to no stream: a program that wants to hear sets
// a listener.
namespace anfe {

/// Its functions may be called from any thread. Those that are empty hear nothing.
struct Listener {
  std::function<void(std::string_view)> on_note;
  /// Something was passed over or replaced, so a result is not quite what was asked for.
  std::function<void(std::string_view)> on_warning;
  /// Each line of a progress bar replaces the last one; an empty one ends the bar.
  std::function<void(std::string_view)> on_progress;
};

/// For the whole process. Call it before any other work.
void set_listener(Listener listener);
const Listener& listener();

/// Tells the user something that does not stop the run.
template <typename... Args>
void note(fmt::format_string<Args...> format, Args&&... args) {
  if (listener().on_note) listener().on_note(fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
void warn(fmt::format_string<Args...> format, Args&&... args) {
  if (listener().on_warning) listener().on_warning(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace anfe
