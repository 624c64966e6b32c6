#include "anfe/experiment/ready.hpp"

#include <set>

#include "anfe/base/console.hpp"
#include "anfe/base/locations.hpp"

namespace anfe {
namespace {

/// It is part of dlib, and so needs no download.
const std::string built_in_detector = "hog";

Model read_ready_model() { return read_model(shipped_folder() / "ready.json"); }

/// Fetches networks, and remembers those that cannot be had.
class Shortages {
 public:
  explicit Shortages(const WeightsOptions& weights) : store_(weights) {}

  bool can_get(const std::vector<std::string>& networks) {
    const std::size_t before = names_.size();
    for (const std::string& name : networks) {
      try {
        store_.fetch(store_.entry(name));
      } catch (const Unavailable& failure) {
        names_.push_back(name);
        causes_.insert(failure.cause);
      }
    }
    return names_.size() == before;
  }

  const std::vector<std::string>& names() const { return names_; }
  std::string causes() const { return join({causes_.begin(), causes_.end()}, "; "); }

 private:
  WeightsStore store_;
  std::vector<std::string> names_;
  std::set<std::string> causes_;
};

}  // namespace

bool is_ready_model(const fs::path& path) { return path.empty() || path.native() == fast_model_name; }

Model open_ready_model(const fs::path& path, PipelineOptions& pipeline) {
  Model whole = read_ready_model();
  whole.source = "the ready model";
  const std::vector<std::string> members = whole.rules.for_method(whole.rules.cascade()->method).embedders();
  const std::vector<std::string> first_alone = {members.front()};
  if (!path.empty()) {
    if (pipeline.embedders && distinct_names(*pipeline.embedders) != first_alone)
      throw UsageError("-m {} is {} alone; leave -m out to choose other embedders", path, members.front());
    pipeline.embedders = first_alone;
  }

  Shortages shortages(pipeline.weights);
  std::vector<std::string> instead;
  if (pipeline.detectors.empty() && !shortages.can_get(with_model_defaults({}, whole).detectors)) {
    pipeline.detectors = {built_in_detector};
    instead.push_back("the detector " + built_in_detector);
  }
  if (!pipeline.embedders && !shortages.can_get(members)) {
    pipeline.embedders = first_alone;
    instead.push_back(members.front() + " alone");
  }
  if (!instead.empty()) {
    note("cannot get {} ({}), so the ready model goes on with {}, which is less accurate",
         join(shortages.names(), " and "), shortages.causes(), join(instead, " and "));
  }
  Model model = part_for(std::move(whole), pipeline);
  model.unavailable = shortages.names();
  return model;
}

std::vector<std::string> default_networks() {
  const Model ready = part_for(read_ready_model(), {});
  std::set<std::string> names = {"dlib-landmarks"};
  for (const auto& list : {default_detectors, default_embedders, with_model_defaults({}, ready).detectors,
                           ready.rules.embedders()}) {
    names.insert(list.begin(), list.end());
  }
  return {names.begin(), names.end()};
}

}  // namespace anfe
