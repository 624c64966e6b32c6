#include "known_digest.hpp"

#include <sys/stat.h>

#include <chrono>
#include <thread>

#include "anfe/base/digest.hpp"
#include "weights_download.hpp"

namespace anfe {
namespace {

constexpr std::size_t digest_length = 64;

/// File times move in ticks, and a write within the tick of the last one would leave them the same.
void let_tick_pass(const timespec& changed) {
  constexpr std::chrono::milliseconds tick{20};
  const auto then = std::chrono::seconds(changed.tv_sec) + std::chrono::nanoseconds(changed.tv_nsec);
  if (std::chrono::abs(std::chrono::system_clock::now().time_since_epoch() - then) < tick)
    std::this_thread::sleep_for(tick);
}

}  // namespace

KnownDigest::KnownDigest(const fs::path& file, const std::string& part) {
  const std::optional<fs::path> folder = downloads_folder();
  struct stat status{};
  if (!folder || stat(file.c_str(), &status) != 0) return;
  let_tick_pass(status.st_ctim);
  note_ = *folder / ".digests" / short_digest(fs::weakly_canonical(file).native() + '\n' + part);
  state_ = fmt::format("{} {} {}.{} {}.{} ", status.st_size, status.st_ino, status.st_mtim.tv_sec,
                       status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

std::optional<std::string> KnownDigest::recall() const try {
  const std::string note = read_file(note_, 1'000);
  if (!note.starts_with(state_) || note.size() != state_.size() + digest_length) return std::nullopt;
  return note.substr(state_.size());
} catch (const Error&) {
  return std::nullopt;
}

void KnownDigest::remember(const std::string& digest) const try {
  if (!note_.empty()) write_file(note_, state_ + digest);
} catch (const Error&) {
  return;  // a read-only cache only costs time
}

}  // namespace anfe
