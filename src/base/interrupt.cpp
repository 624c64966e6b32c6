#include "anfe/base/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <utility>

namespace anfe {
namespace {

std::atomic<bool> requested = false;
thread_local std::stop_token token_of_thread;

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

InterruptScope::InterruptScope(std::stop_token token)
    : outer_(std::exchange(token_of_thread, std::move(token))) {}
InterruptScope::~InterruptScope() { token_of_thread = outer_; }
std::stop_token InterruptScope::token() { return token_of_thread; }

bool interrupt_requested() { return requested || token_of_thread.stop_requested(); }

void stop_if_interrupted() {
  if (interrupt_requested()) throw Interrupted();
}

}  // namespace anfe
