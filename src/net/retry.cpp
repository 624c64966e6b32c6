#include "anfe/net/retry.hpp"

#include <algorithm>
#include <cmath>
#include <thread>

#include "anfe/base/interrupt.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/base/progress.hpp"

namespace anfe {

bool is_worth_retrying(long status) { return status == 408 || status == 429 || status >= 500; }

double Backoff::after_failure(std::string_view problem, double asked) {
  const double wait = std::max(first_wait_ * std::exp2(failures_), asked);
  ++failures_;
  if (!is_exhausted()) note("{}; trying again in {:.0f} s", problem, std::ceil(wait));
  return wait;
}

void pause_for(double seconds) {
  stop_if_interrupted();
  for (const Stopwatch watch; watch.seconds() < seconds;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    stop_if_interrupted();
  }
}

}  // namespace anfe
