#include "anfe/pipeline/outcome.hpp"

#include <numeric>

namespace anfe {

std::string StatusCounts::in_words() const {
  std::vector<std::string> reasons;
  for (const auto& [name, status] : status_names) {
    if (status != Status::ok && of(status) > 0) reasons.push_back(fmt::format("{} {}", of(status), name));
  }
  return fmt::format("{}, {} accepted{}", count_of(std::reduce(counts_.begin(), counts_.end()), "image"),
                     of(Status::ok), reasons.empty() ? "" : "; skipped: " + join(reasons));
}

StatusCounts count_statuses(std::span<const Outcome> outcomes) {
  StatusCounts counts;
  for (const Outcome& outcome : outcomes) counts.add(outcome.detection.status);
  return counts;
}

}  // namespace anfe
