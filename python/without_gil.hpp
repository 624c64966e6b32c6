#pragma once

#include <future>

#include "keywords.hpp"

namespace anfe::python {

/// Does the work on another thread, with the GIL released. The calling thread watches for signals meanwhile,
/// so Ctrl-C stops the work and raises `KeyboardInterrupt`. The work must touch no Python object.
template <typename Work>
auto without_gil(const Work& work) {
  std::stop_source stop;
  auto result = std::async(std::launch::async, [&] {
    const InterruptScope scope(stop.get_token());
    return work();
  });
  const auto has_ended = [&] {
    const nb::gil_scoped_release released;
    return result.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
  };
  while (!has_ended()) {
    if (PyErr_CheckSignals() == 0) continue;
    stop.request_stop();
    {
      const nb::gil_scoped_release released;
      result.wait();
    }
    throw nb::python_error();
  }
  return result.get();
}

}  // namespace anfe::python
