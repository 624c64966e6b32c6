#pragma once

#include <exception>
#include <functional>
#include <mutex>
#include <optional>

namespace anfe {

/// A value that is made on first use, by one thread, so that a run pays only for what it needs.
/// If making it fails, every use throws that failure.
template <typename T>
class Lazy {
 public:
  explicit Lazy(std::function<T()> make) : make_(std::move(make)) {}

  const T& get() const {
    std::call_once(once_, [this] {
      try {
        value_.emplace(make_());
      } catch (...) {
        failure_ = std::current_exception();
      }
    });
    if (failure_) std::rethrow_exception(failure_);
    return *value_;
  }

 private:
  std::function<T()> make_;
  mutable std::once_flag once_;
  mutable std::optional<T> value_;
  mutable std::exception_ptr failure_;
};

}  // namespace anfe
