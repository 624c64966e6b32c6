#include "anfe/experiment/results.hpp"

namespace anfe {

Method method_of(const Json& row) {
  return {row.at("embedder"), row.at("rule"), parse_size(row.at("train_size").get<std::string>())};
}

const Scores& Results::scores_of(const Method& method) const {
  const auto found = std::ranges::find(scores, method, &Scores::method);
  if (found != scores.end()) return *found;
  std::vector<std::string> keys(scores.size());
  std::ranges::transform(scores, keys.begin(), [](const Scores& of) { return of.method.key(); });
  throw UsageError("{} has no row {}; choose from {}", source, method.key(), join(keys));
}

Rows Results::counted() const {
  Rows rows = all_rows(samples.size());
  std::erase_if(rows, [&](std::size_t row) { return !left_out[row].empty(); });
  return rows;
}

std::vector<Answer> Results::answers(const Scores& of, const Rows& rows) const {
  std::vector<Answer> list(rows.size());
  std::ranges::transform(rows, list.begin(),
                         [&](std::size_t row) { return Answer{samples[row].label, of.log_odds[row]}; });
  return list;
}

}  // namespace anfe
