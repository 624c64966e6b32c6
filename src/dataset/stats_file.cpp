// What `anfe-dataset stats` writes as JSON.
#include "anfe/dataset/json_forms.hpp"
#include "anfe/dataset/stats.hpp"

namespace anfe {
namespace {

constexpr int stats_format = 1;

}  // namespace

std::string to_json_text(const Stats& stats) {
  Json counts = Json::array();
  for (const Tally& tally : stats.tallies) {
    counts.push_back({{"column", tally.column},
                      {"value", tally.value},
                      {"images", tally.images()},
                      {"female", tally.labelled.female},
                      {"male", tally.labelled.male},
                      {"unlabelled", tally.unlabelled},
                      {"persons", tally.persons}});
  }
  return to_indented_text({{"format", stats_format},
                           {"counts", counts},
                           {"images_without_person", stats.images_without_person},
                           {"persons_with_both_labels", stats.persons_with_both_labels},
                           {"persons_in_several_parts", stats.persons_in_several_parts},
                           {"omitted", as_json(stats.omitted)}});
}

}  // namespace anfe
