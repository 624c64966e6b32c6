#include "anfe/scrape/robots.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "anfe/base/text.hpp"
#include "anfe/net/url.hpp"

namespace anfe::scrape {
namespace {

/// One spelling for each URL: `%7E` and `~` are the same. A character with a meaning of its own stays
/// apart from its encoded form; `escaped` lists more that must be encoded.
std::string normalise(std::string_view text, std::string_view escaped) {
  constexpr std::string_view meaningful = "/?%*$";
  std::string normal;
  while (!text.empty()) {
    const std::string decoded = text[0] == '%' ? percent_decode(text.substr(0, 3)) : "";
    const bool was_encoded = text.size() >= 3 && decoded.size() == 1;
    const char c = was_encoded ? decoded[0] : text[0];
    if ((was_encoded ? meaningful : escaped).find(c) == std::string_view::npos) {
      normal += c;
    } else {
      normal += {'%', "0123456789ABCDEF"[c / 16], "0123456789ABCDEF"[c % 16]};
    }
    text.remove_prefix(was_encoded ? 3 : 1);
  }
  return normal;
}

/// `*` is a wildcard anywhere, and `$` is an anchor only at the end.
std::string normalise_pattern(std::string_view pattern) {
  const bool anchored = pattern.ends_with('$');
  return normalise(pattern.substr(0, pattern.size() - anchored), "%$") + (anchored ? "$" : "");
}

/// Taking each piece between wildcards at its first place never loses a match, so nothing is tried twice.
bool matches(std::string_view pattern, std::string_view target) {
  const bool anchored = pattern.ends_with('$');
  pattern.remove_suffix(anchored);
  const std::size_t first_star = pattern.find('*');
  if (first_star == std::string_view::npos) return anchored ? target == pattern : target.starts_with(pattern);
  if (!target.starts_with(pattern.substr(0, first_star))) return false;
  target.remove_prefix(first_star);
  pattern.remove_prefix(first_star);
  if (anchored) {
    const std::string_view tail = pattern.substr(pattern.rfind('*') + 1);
    if (!target.ends_with(tail)) return false;
    target.remove_suffix(tail.size());
    pattern.remove_suffix(tail.size());
  }
  for (const std::string_view piece : split(pattern, "*")) {
    const void* found = memmem(target.data(), target.size(), piece.data(), piece.size());
    if (!found) return false;
    target.remove_prefix(static_cast<const char*>(found) - target.data() + piece.size());
  }
  return true;
}

bool is_signal(const std::string& key) { return key == "content-signal" || key == "content-usage"; }

/// Cloudflare's "search=yes, ai-train=no" or the IETF's "train-ai=n", perhaps after a path.
void add_signal(Robots& robots, std::string_view value) {
  const std::string_view path = value.starts_with('/') ? value.substr(0, value.find_first_of(" \t")) : "";
  const std::string signals = lower_case(value.substr(path.size()));
  const std::vector<std::string_view> words = split(signals, " \t,;=");
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    const bool no = words[i + 1] == "no" || words[i + 1] == "n",
               yes = words[i + 1] == "yes" || words[i + 1] == "y";
    if ((words[i] == "ai-train" || words[i] == "train-ai") && (yes || no))
      robots.training_rules.push_back({yes, normalise_pattern(path.empty() ? "/" : path)});
  }
}

void add_line(Robots& robots, const std::string& key, std::string_view value) {
  if (key == "crawl-delay") {
    robots.crawl_delay = std::max(robots.crawl_delay, parse_number(value).value_or(0));
  } else if (is_signal(key)) {
    add_signal(robots, value);
  } else if (!value.empty()) {
    robots.rules.push_back({key == "allow", normalise_pattern(value)});
  }
}

}  // namespace

bool Robots::allows(std::string_view target) const {
  if (target == "/robots.txt") return true;
  const std::string normal = normalise(target, "%*$");
  std::pair<std::size_t, bool> best = {0, true};
  for (const Rule& rule : rules) {
    if (matches(rule.pattern, normal)) best = std::max(best, {rule.pattern.size(), rule.allows});
  }
  return best.second;
}

bool Robots::allows_training(std::string_view target) const {
  const std::string normal = normalise(target, "%*$");
  std::pair<std::size_t, bool> best = {0, false};  // a rule's length, and whether it refuses
  for (const Rule& rule : training_rules) {
    if (matches(rule.pattern, normal)) best = std::max(best, {rule.pattern.size(), !rule.allows});
  }
  return !best.second;
}

Robots parse_robots(std::string_view text, std::string_view agent) {
  if (text.size() > max_robots_bytes) text = text.substr(0, text.find_last_of("\r\n", max_robots_bytes) + 1);
  Robots ours, anyones;
  bool named = false, group_is_ours = false, group_is_anyones = false, group_has_rules = false;
  bool in_a_group = false;
  for (std::string_view line : split(text, "\r\n")) {
    line = line.substr(0, line.find('#'));
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) continue;
    const std::string key = lower_case(trim(line.substr(0, colon)));
    const std::string_view value = trim(line.substr(colon + 1));
    if (key == "user-agent") {
      in_a_group = true;
      if (std::exchange(group_has_rules, false)) group_is_ours = group_is_anyones = false;
      const std::string product = lower_case(value.substr(0, value.find_first_of("/ \t")));
      if (product == lower_case(agent)) named = group_is_ours = true;
      if (product == "*") group_is_anyones = true;
    } else if (key == "allow" || key == "disallow" || key == "crawl-delay" || is_signal(key)) {
      // The RFC does not know Crawl-delay, and says that such lines do not end a group's list of agents.
      group_has_rules |= key != "crawl-delay";
      if (group_is_ours) add_line(ours, key, value);
      if (group_is_anyones || (is_signal(key) && !in_a_group)) add_line(anyones, key, value);
    }
  }
  if (ours.training_rules.empty()) ours.training_rules = anyones.training_rules;
  return named ? ours : anyones;
}

}  // namespace anfe::scrape
