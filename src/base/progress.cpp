#include "anfe/base/progress.hpp"

#include <algorithm>

#include "anfe/base/notes.hpp"
#include "anfe/base/text.hpp"

namespace anfe {

Progress::Progress(std::string title, std::uint64_t total, Unit unit)
    : title_(std::move(title)), total_(total), unit_(unit), visible_(listener().on_progress != nullptr) {}

Progress::~Progress() {
  if (visible_) listener().on_progress("");
}

void Progress::advance(std::uint64_t count) {
  done_ += count;
  if (!visible_ || done_ == 0) return;
  const double now = watch_.seconds();
  if (now - drawn_at_ < 0.1) return;
  drawn_at_ = now;

  const auto amount = [&](std::uint64_t n) {
    return unit_ == Unit::bytes ? size_in_words(n) : std::to_string(n);
  };
  if (total_ == 0) return listener().on_progress(fmt::format("{} {}", title_, amount(done_)));
  constexpr int width = 20;
  const double share = std::min(1.0, static_cast<double>(done_) / total_);
  const auto left = static_cast<std::int64_t>(now * (1 - share) / share);
  listener().on_progress(fmt::format("{} [{:<{}}] {} of {}, {}:{:02}:{:02} left", title_,
                                     std::string(static_cast<int>(share * width), '#'), width, amount(done_),
                                     amount(total_), left / 3600, left / 60 % 60, left % 60));
}

}  // namespace anfe
