#include "anfe/curate/rejections.hpp"

#include <set>

#include "anfe/dataset/persons.hpp"

namespace anfe {

void set_aside_rejected(std::vector<Sample>& samples) {
  std::set<std::string> children;
  for (Sample& sample : samples) {
    const std::optional<Decision> decision = review_of(sample);
    if (decision == Decision::child) set_aside(sample, Reason::minor, "marked in review");
    if (decision == Decision::child && !sample.person.empty()) children.insert(person_key(sample));
    if (decision == Decision::bad && !has_reason(sample, Reason::minor))
      set_aside(sample, Reason::bad_image, "marked in review");
  }
  for (Sample& sample : samples) {
    if (children.contains(person_key(sample)) && !is_confirmed(sample) && !has_reason(sample, Reason::minor))
      set_aside(sample, Reason::minor, "another image of this person was marked in review");
  }
}

}  // namespace anfe
