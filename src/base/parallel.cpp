#include "anfe/base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "anfe/base/interrupt.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/base/text.hpp"

namespace anfe {
namespace {

/// Runs `work` on `jobs` threads, this one among them. On an exception it calls `stop`, and throws the
/// first one when all threads have ended.
void on_threads(int jobs, const std::function<void()>& work, const std::function<void()>& stop) {
  std::exception_ptr failure;
  std::once_flag first;
  const std::stop_token token = InterruptScope::token();
  const auto guarded = [&] {
    const InterruptScope scope(token);
    try {
      work();
    } catch (...) {
      std::call_once(first, [&] { failure = std::current_exception(); });
      stop();
    }
  };
  {
    std::vector<std::jthread> threads;
    try {
      for (int i = 1; i < jobs; ++i) threads.emplace_back(guarded);
    } catch (const std::system_error&) {
      static std::atomic<bool> told = false;
      if (!told.exchange(true))
        note("going on with {}, since the job's limits allow no more",
             count_of(threads.size() + 1, "thread"));
    }
    guarded();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace

void run_in_order(int jobs, const std::function<Task()>& next) {
  const std::size_t most_in_flight = 16 * static_cast<std::size_t>(jobs);
  std::mutex input, output;
  std::condition_variable room;
  std::map<std::size_t, Delivery> waiting;
  std::size_t taken = 0, delivered = 0;
  bool exhausted = false, stopped = false;

  const auto work = [&] {
    for (;;) {
      std::unique_lock taking(input);
      {
        std::unique_lock lock(output);
        room.wait(lock, [&] { return stopped || taken - delivered < most_in_flight; });
        if (stopped || exhausted) return;
      }
      const Task task = next();
      exhausted = !task;
      stop_if_interrupted();
      if (exhausted) return;
      const std::size_t position = taken++;
      taking.unlock();

      Delivery delivery = task();
      const std::scoped_lock lock(output);
      waiting.emplace(position, std::move(delivery));
      while (auto due = waiting.extract(delivered)) {
        due.mapped()();
        ++delivered;
      }
      room.notify_all();
    }
  };
  on_threads(jobs, work, [&] {
    const std::scoped_lock lock(output);
    stopped = true;
    room.notify_all();
  });
}

void parallel_for(std::size_t count, int jobs, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto drain = [&] {
    for (std::size_t i = next++; i < count; i = next++) {
      stop_if_interrupted();
      work(i);
    }
  };
  on_threads(static_cast<int>(std::min<std::size_t>(count, jobs)), drain, [&] { next = count; });
}

}  // namespace anfe
