#include "classifier_named.hpp"

#include "anfe/train/networks.hpp"

namespace anfe {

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
