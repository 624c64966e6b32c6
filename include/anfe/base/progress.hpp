#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace anfe {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

/// A bar with the time left. It is drawn only for a `Listener` that asks for it. One thread at a time.
class Progress {
 public:
  enum class Unit { items, bytes };

  /// A `total` of 0 means unknown.
  Progress(std::string title, std::uint64_t total, Unit unit = Unit::items);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void advance(std::uint64_t count = 1);
  void set_total(std::uint64_t total) { total_ = total; }

 private:
  std::string title_;
  std::uint64_t total_;
  std::uint64_t done_ = 0;
  Unit unit_;
  bool visible_;
  Stopwatch watch_;
  double drawn_at_ = 0;
};

}  // namespace anfe
