#pragma once

#include "anfe/base/json.hpp"
#include "support/commands.hpp"

namespace anfe::test {

/// A folder with a copy of the sample in `train` and `test`. Commands can use two shell variables:
/// `$HUB`, the detector and embedder that need nothing but the model hub, and `$QUICK`, the same with
/// a cache that all tests share.
class WithSample : public InFolder {
 protected:
  WithSample();

  Json json(const fs::path& name) const { return parse_json(read(name), name.native()); }

  /// Changes a JSON file in place.
  void edit(const fs::path& name, const std::function<void(Json&)>& change) const;

  /// The lines that `anfe-predict ARGUMENTS` prints.
  std::vector<Json> predict(const std::string& arguments) const;

  /// A results file without what may differ between equal runs.
  Json timeless(const fs::path& name) const;
};

/// The summary row with this key, such as "dlib/mean/200", over all test images.
Json summary_of(const Json& results, const std::string& key);

}  // namespace anfe::test
