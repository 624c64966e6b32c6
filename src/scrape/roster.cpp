#include "roster.hpp"

namespace anfe::scrape {

std::string category_of(Label label) { return label == Label::female ? "Actresses" : "Actors"; }

void Roster::add(const std::string& person, const std::string& link, Label label) {
  const auto [entry, is_new] = people_.try_emplace(person);
  if (is_new) links_[label].push_back(link);
  if (label != Label::unknown) entry->second[label] = true;
}

Label Roster::label(const std::string& person) const {
  const PerLabel<bool> lists = lists_of(person);
  if (lists.female == lists.male) return Label::unknown;
  return lists.female ? Label::female : Label::male;
}

std::string Roster::flag(const std::string& person) const {
  const PerLabel<bool> lists = lists_of(person);
  if (lists.female != lists.male) return "";
  return lists.female ? "in both lists" : "in neither list";
}

std::vector<std::string> Roster::links() const {
  std::vector<std::string> in_turns;
  for (std::size_t turn = 0; in_turns.size() < people_.size(); ++turn) {
    for (const auto& [label, list] : links_) {
      if (turn < list.size()) in_turns.push_back(list[turn]);
    }
  }
  return in_turns;
}

PerLabel<bool> Roster::lists_of(const std::string& person) const {
  const auto found = people_.find(person);
  return found == people_.end() ? PerLabel<bool>() : found->second;
}

}  // namespace anfe::scrape
