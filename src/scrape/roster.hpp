#pragma once

#include <map>
#include <string>
#include <vector>

#include "anfe/dataset/label.hpp"

namespace anfe::scrape {

/// "Actresses" or "Actors".
std::string category_of(Label label);

/// Who is on which list. A person is known by the full title of their page.
class Roster {
 public:
  /// `Label::unknown` adds someone who is on neither list.
  void add(const std::string& person, const std::string& link, Label label);

  bool empty() const { return people_.empty(); }
  bool contains(const std::string& person) const { return people_.contains(person); }

  /// Unknown for someone on both lists or on neither.
  Label label(const std::string& person) const;

  /// Why the label is unknown; empty if it is not.
  std::string flag(const std::string& person) const;

  /// One link a person. The lists take turns, so that a run that stops early has both labels.
  std::vector<std::string> links() const;

 private:
  PerLabel<bool> lists_of(const std::string& person) const;

  std::map<std::string, PerLabel<bool>> people_;
  std::map<Label, std::vector<std::string>> links_;  // by the label that a person was first added with
};

}  // namespace anfe::scrape
