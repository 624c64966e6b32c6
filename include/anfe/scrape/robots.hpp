#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace anfe::scrape {

/// RFC 9309 asks crawlers to read at least 500 KiB. Later lines are ignored.
inline constexpr std::size_t max_robots_bytes = 512 * 1024;

/// What a robots.txt says to one crawler, by RFC 9309. With no rules, everything is allowed.
struct Robots {
  struct Rule {
    bool allows = false;
    std::string pattern;
  };

  std::vector<Rule> rules;
  std::vector<Rule> training_rules;  ///< from `Content-Signal: ai-train=no` and the like
  double crawl_delay = 0;            ///< seconds

  /// `target` is a URL's path and query. The longest matching rule wins, and Allow wins a tie.
  /// Each rule takes one pass over the target.
  bool allows(std::string_view target) const;

  /// Whether its content may be used to train models. The longest rule wins, and a refusal wins a tie.
  bool allows_training(std::string_view target) const;
};

/// Joins the groups that name `agent` or, if none does, those for `*`. Signals about training hold for
/// `agent` also if they are given for `*` or for nobody, unless it has its own. Accepts any bytes.
Robots parse_robots(std::string_view text, std::string_view agent);

}  // namespace anfe::scrape
