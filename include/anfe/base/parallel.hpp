#pragma once

#include <cstddef>
#include <functional>

namespace anfe {

/// The cores that this process may run on, which under Slurm or `taskset` are fewer than the machine's.
int available_cores();

/// What is left to do, in order, once a task's parallel part is done.
using Delivery = std::function<void()>;
using Task = std::function<Delivery()>;

/// Takes tasks from `next` until it gives an empty one, runs them on `jobs` threads, and runs their
/// deliveries one at a time in the tasks' order. Only a few tasks a thread are ever in flight, so memory
/// is bounded. The first exception stops the run and is thrown here.
void run_in_order(int jobs, const std::function<Task()>& next);

/// Calls `work(0)` to `work(count - 1)` on up to `jobs` threads.
void parallel_for(std::size_t count, int jobs, const std::function<void(std::size_t)>& work);

}  // namespace anfe
