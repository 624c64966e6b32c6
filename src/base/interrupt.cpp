#include "anfe/base/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>

namespace anfe {
namespace {

std::atomic<bool> requested = false;

void on_signal(int /*signal*/) {
  if (requested.exchange(true)) _exit(130);
}

}  // namespace

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = on_signal;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

bool interrupt_requested() { return requested; }

void stop_if_interrupted() {
  if (requested) throw Interrupted();
}

}  // namespace anfe
