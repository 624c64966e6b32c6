#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "anfe/base/file.hpp"
#include "anfe/dataset/dataset.hpp"

namespace anfe {

/// A dataset in two parts. What is `aside` has a reason.
struct Selection {
  std::vector<Sample> kept;
  std::vector<Sample> aside;
  Omissions omitted;
};

/// The two manifests of a selection. Both are checked on construction, before any long work.
class SelectionFiles {
 public:
  /// With an empty `aside`, "clean.csv" gets "clean.aside.csv".
  SelectionFiles(fs::path kept, fs::path aside, const std::vector<fs::path>& inputs);

  void write(const Selection& selection) const;

  const fs::path& kept() const { return kept_; }
  const fs::path& aside() const { return aside_; }

 private:
  fs::path kept_;
  fs::path aside_;
};

}  // namespace anfe
