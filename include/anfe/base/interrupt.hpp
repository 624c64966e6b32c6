#pragma once

#include <exception>

namespace anfe {

/// Not an `Error`, so that code which skips a bad input never swallows it. Exit status 130.
struct Interrupted : std::exception {
  const char* what() const noexcept override { return "interrupted"; }
};

/// Makes the first SIGINT or SIGTERM a request to stop, and the second an immediate exit.
void catch_interrupts();

bool interrupt_requested();

/// Long loops call this, so that caches are flushed and temporary files removed on the way out.
void stop_if_interrupted();

}  // namespace anfe
