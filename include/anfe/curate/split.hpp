#pragma once

#include <string>
#include <vector>

#include "anfe/base/file.hpp"
#include "anfe/dataset/draw.hpp"
#include "anfe/pipeline/options.hpp"

namespace anfe {

/// By sizes, unless `train_share` or `folds` is set.
struct SplitOptions {
  std::vector<SetSize> train_sizes = {{100}, {200}, {300}, {400}, {500}, {1000}};
  std::vector<SetSize> test_sizes = {{500}, {1000}};
  double train_share = 0;
  int folds = 0;
  bool keep_all =
      false;  ///< keep the larger class's surplus, so that the splits have the dataset's proportions
  std::uint64_t seed = 0;
};

/// The rows that go into one manifest.
struct Subset {
  std::string name;  ///< "train", "train-200", "test", "fold-0-train"
  Rows rows;
};

struct Split {
  /// With their new `split` or `fold`, and any earlier one in `source_split` or `source_fold`.
  std::vector<Sample> samples;
  std::vector<Subset> subsets;
  Rows used;
  Rows unused;  ///< each has a `reason`
  Omissions omitted;
};

/// Divides the samples so that no person and no picture, in any copy, is on both sides. A smaller size is
/// part of each larger one, and a size that the dataset is too small for is left out with a note. Of
/// `pipeline` it uses the cache and the jobs.
Split split_dataset(Dataset dataset, const PipelineOptions& pipeline, const SplitOptions& options);

/// Writes `SUBSET.csv`, `all.csv` and `unused.csv`, and with `class_folders` copies of the images as
/// `SUBSET/CLASS/[PERSON/]IMAGE`. Before it writes anything, it throws if an image or one of `inputs` would
/// be replaced, or if the folder holds manifests of another split, which could overlap with these.
void write_split(const Split& split, const fs::path& folder, bool class_folders,
                 const std::vector<fs::path>& inputs);

}  // namespace anfe
