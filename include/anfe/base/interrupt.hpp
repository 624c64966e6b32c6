#pragma once

#include <exception>
#include <stop_token>

namespace anfe {

/// Not an `Error`, so that code which skips a bad input never swallows it. Exit status 130.
struct Interrupted : std::exception {
  const char* what() const noexcept override { return "interrupted"; }
};

/// Makes the first SIGINT or SIGTERM a request to stop, and the second an immediate exit.
void catch_interrupts();

/// While it lives, a request on `token` interrupts the work of this thread, and of those that it starts
/// through parallel.hpp. Other threads go on.
class InterruptScope {
 public:
  explicit InterruptScope(std::stop_token token);
  ~InterruptScope();
  InterruptScope(const InterruptScope&) = delete;
  InterruptScope& operator=(const InterruptScope&) = delete;

  /// The calling thread's.
  static std::stop_token token();

 private:
  std::stop_token outer_;
};

bool interrupt_requested();

/// Long loops call this, so that caches are flushed and temporary files removed on the way out.
void stop_if_interrupted();

}  // namespace anfe
