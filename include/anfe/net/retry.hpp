#pragma once

#include <string_view>

namespace anfe {

/// Whether a server that gave this status may answer better later.
bool is_worth_retrying(long status);

/// Counts the failed attempts at one request. The wait after each is twice the one before.
class Backoff {
 public:
  Backoff(int max_attempts, double first_wait) : max_attempts_(max_attempts), first_wait_(first_wait) {}

  /// The seconds to wait, which are at least those `asked` for by `Retry-After`. If another attempt is
  /// allowed, the user is told of `problem`.
  double after_failure(std::string_view problem, double asked = 0);

  bool is_last_attempt() const { return failures_ + 1 == max_attempts_; }
  bool is_exhausted() const { return failures_ >= max_attempts_; }

 private:
  int max_attempts_;
  double first_wait_;
  int failures_ = 0;
};

/// Sleeps. An interrupt ends the wait by throwing.
void pause_for(double seconds);

}  // namespace anfe
