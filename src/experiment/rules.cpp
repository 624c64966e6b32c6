#include "anfe/experiment/rules.hpp"

#include <algorithm>

#include "anfe/classify/mean.hpp"
#include "anfe/evaluate/metrics.hpp"
#include "anfe/train/networks.hpp"

namespace anfe {
namespace {

template <typename Rule>
const Rule* find_rule(const std::vector<Rule>& rules, const Method& method) {
  const auto found = std::ranges::find(rules, method, &Rule::method);
  return found == rules.end() ? nullptr : &*found;
}

Scores apply_head(const Head& head, const Vectors& vectors) {
  if (vectors.size() > 0 && vectors.width() != head.classifier->width()) {
    throw Error("the model's {} takes vectors of {} values, but the embedder gives {}", head.method.key(),
                head.classifier->width(), vectors.width());
  }
  const std::vector<float> blank(vectors.parts.front()->rows(), not_classified);
  Scores scores{head.method, blank, head.slope.has_value()};
  const auto* averages = dynamic_cast<const NearestMean*>(head.classifier.get());
  if (averages) scores.distances = {blank, blank};

  vectors.for_each_block([&](const Matrix& block, std::size_t first) {
    const auto spread = [&](const Eigen::VectorXd& values, std::vector<float>& target) {
      for (Eigen::Index i = 0; i < values.size(); ++i)
        target[vectors.rows[first + i]] = static_cast<float>(values[i]);
    };
    const double slope = head.slope.value_or(1);
    if (!averages) return spread(head.classifier->score(block) * slope, scores.log_odds);
    const auto distances = averages->distances(block);
    spread(NearestMean::score_of(distances) * slope, scores.log_odds);
    for (const Label label : both_labels) spread(distances[label], scores.distances[label]);
  });
  return scores;
}

Scores apply_blend(const Blend& blend, const std::vector<Scores>& heads, const Rows& rows) {
  std::vector<const Scores*> members;
  members.reserve(blend.members.size());
  for (const Method& member : blend.members) members.push_back(find_rule(heads, member));
  Scores scores{blend.method, std::vector<float>(members.front()->log_odds.size(), not_classified)};
  for (const std::size_t row : rows) {
    if (const float first = members.front()->log_odds[row]; blend.takes_shortcut(first)) {
      scores.log_odds[row] = first;
      continue;
    }
    double sum = blend.bias;
    for (std::size_t m = 0; m < members.size(); ++m)
      sum += blend.weights[m] * cast_ballot(blend.ballot, members[m]->log_odds[row]);
    scores.log_odds[row] = static_cast<float>(sum);
  }
  return scores;
}

}  // namespace

std::string Method::key() const { return fmt::format("{}/{}/{}", embedder, rule, to_string(size)); }

Method parse_method(std::string_view key) {
  const auto parts = split(key, "/");
  if (parts.size() != 2 && parts.size() != 3)
    throw UsageError("'{}' is not EMBEDDER/RULE/SIZE, such as dlib/mean/200", key);
  return {lower_case(parts[0]), lower_case(parts[1]), parts.size() == 3 ? parse_size(parts[2]) : Size()};
}

double cast_ballot(Ballot ballot, double log_odds) {
  if (ballot == Ballot::vote) return label_of_score(log_odds) == Label::female ? 1 : -1;
  return ballot == Ballot::probability ? 2 * probability_of(log_odds) - 1 : log_odds;
}

bool Blend::takes_shortcut(double first_log_odds) const {
  return is_cascade() && probability_of(std::abs(first_log_odds)) >= shortcut;
}

const Head* Rules::find_head(const Method& method) const { return find_rule(heads, method); }
const Blend* Rules::find_blend(const Method& method) const { return find_rule(blends, method); }

const Blend* Rules::cascade() const {
  const Blend* largest = nullptr;
  for (const Blend& blend : blends) {
    if (blend.is_cascade() && (!largest || largest->method.size < blend.method.size)) largest = &blend;
  }
  return largest;
}

std::vector<std::string> Rules::embedders() const {
  std::vector<std::string> list(heads.size());
  std::ranges::transform(heads, list.begin(), [](const Head& head) { return head.method.embedder; });
  return distinct_parts(list);
}

Rules Rules::for_embedders(const std::vector<std::string>& names) const {
  Rules kept;
  std::ranges::copy_if(heads, std::back_inserter(kept.heads),
                       [&](const Head& head) { return has_all_parts(names, head.method.embedder); });
  for (const Blend& blend : blends) {
    const bool possible =
        std::ranges::all_of(blend.members, [&](const Method& member) { return kept.find_head(member); });
    if (possible && !kept.find_blend(blend.method)) kept.blends.push_back(blend);
  }
  return kept;
}

Rules Rules::for_method(const Method& method) const {
  const Blend* blend = find_blend(method);
  if (!blend) return {{*find_head(method)}};
  Rules kept{.blends = {*blend}};
  for (const Method& member : blend->members) kept.heads.push_back(*find_head(member));
  return kept;
}

bool rests_on_substitute(const Method& method, const Rules& rules,
                         const std::vector<EmbedderIdentity>& embedders) {
  const auto names =
      rules.find_blend(method) ? rules.for_method(method).embedders() : parts_of(method.embedder);
  return std::ranges::any_of(
      names, [&](const std::string& name) { return named(embedders, name, "embedder").substitute; });
}

std::vector<Scores> apply_rules(const Rules& rules, const Matrices& matrices, const Rows& rows, int jobs) {
  std::vector<Scores> scores(rules.heads.size());
  const auto apply_heads = [&](bool on_demand, const Rows& to) {
    parallel_for(rules.heads.size(), jobs, [&](std::size_t i) {
      const Head& head = rules.heads[i];
      if (head.on_demand == on_demand)
        scores[i] = apply_head(head, select_vectors(matrices, head.method.embedder, to));
    });
  };
  apply_heads(false, rows);
  if (const Blend* cascade = rules.cascade()) {
    const Scores& first = *find_rule(scores, cascade->members.front());
    Rows passed_on = rows;
    std::erase_if(passed_on, [&](std::size_t row) { return cascade->takes_shortcut(first.log_odds[row]); });
    apply_heads(true, passed_on);
  }
  for (const Blend& blend : rules.blends) scores.push_back(apply_blend(blend, scores, rows));
  std::erase_if(scores, [&](const Scores& of) {
    const Head* head = rules.find_head(of.method);
    return head && head->on_demand;
  });
  return scores;
}

const ClassifierKind& classifier_named(const std::string& name) {
  static const std::vector<ClassifierKind> kinds = [] {
    std::vector<ClassifierKind> all = classifier_kinds();
    all.push_back(dense_kind());
    std::ranges::copy(picture_kinds(), std::back_inserter(all));
    return all;
  }();
  return named(kinds, name, "classifier");
}

}  // namespace anfe
