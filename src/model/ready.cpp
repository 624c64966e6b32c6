#include "anfe/model/ready.hpp"

#include <set>

#include "anfe/base/locations.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/model/model_file.hpp"
#include "anfe/weights/store.hpp"

namespace anfe {
namespace {

/// It is part of dlib, and so needs no download.
const std::string built_in_detector = "hog";

Model read_ready_model() { return load_model(shipped_folder() / "ready.json"); }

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

OpenedModel open_ready_model(const fs::path& path, PipelineOptions& pipeline) {
  Model ready = read_ready_model();
  ready.name = "the ready model";
  const std::vector<std::string> members = ready.methods.embedders_of(ready.methods.cascade()->method);
  const std::vector<std::string> first_alone = {members.front()};
  if (!path.empty()) {
    if (pipeline.embedders && distinct_names(*pipeline.embedders) != first_alone)
      throw UsageError("the model '{}' is {} alone; leave `model` out to choose other embedders", path,
                       members.front());
    pipeline.embedders = first_alone;
  }

  Shortages shortages(pipeline.weights);
  std::vector<std::string> instead;
  if (pipeline.detectors.empty() && !shortages.can_get(ready.settings.embedding.detection.detectors)) {
    pipeline.detectors = {built_in_detector};
    instead.push_back("the detector " + built_in_detector);
  }
  if (!pipeline.embedders && !shortages.can_get(members)) {
    pipeline.embedders = first_alone;
    instead.push_back(members.front() + " alone");
  }
  if (!instead.empty()) {
    warn("cannot get {} ({}), so the ready model goes on with {}, which is less accurate",
         join(shortages.names(), " and "), shortages.causes(), join(instead, " and "));
  }
  return {narrowed_to(std::move(ready), pipeline), shortages.names()};
}

std::vector<std::string> default_networks() {
  const Model ready = narrowed_to(read_ready_model(), {});
  std::set<std::string> names = {"dlib-landmarks"};
  for (const auto& list : {default_detectors, default_embedders, ready.settings.embedding.detection.detectors,
                           ready.methods.embedders()}) {
    names.insert(list.begin(), list.end());
  }
  return {names.begin(), names.end()};
}

}  // namespace anfe
