#pragma once

#include "recipe_runner.hpp"

namespace anfe {

/// What a comparison has gathered from its recipes. They are run one at a time, so that only one's embeddings
/// are in memory.
class Comparison {
 public:
  Comparison(const Source& first_source, const PipelineOptions& pipeline, const CompareOptions& options);

  /// With the limit of epochs that the options set.
  const std::vector<Recipe>& recipes() const { return recipes_; }

  /// Embeds the source for the recipe, and shuffles its labels if the options say so. Each source of a run
  /// has another `number`.
  EmbeddedDataset embed_for(const Recipe& recipe, const Source& source, int number) const;

  /// `embedded` holds all images of the run, and must have the same ones for every recipe.
  void add_recipe(const Recipe& recipe, const EmbeddedDataset& embedded);
  void add_methods(std::vector<TestedMethod> methods);

  /// The results without any figures, of the images from `first_row` on. `left_out` has an entry for each of
  /// those. The main method is the best on faces held out within the training set.
  Results results(std::size_t first_row, std::vector<LeftOut> left_out) const;

  /// The accepted faces a class that a fold trains this method on, on average.
  std::size_t training_faces(const std::vector<Fold>& folds, const Method& method) const;

  const std::vector<TestedMethod>& methods() const { return methods_; }

  ComparisonSettings settings;

 private:
  void leave_out_what_networks_saw(Results& results) const;

  const PipelineOptions& pipeline_;
  const CompareOptions& options_;
  std::vector<Recipe> recipes_;
  Dataset dataset_;
  std::map<std::string, std::vector<Outcome>> outcomes_;  // by recipe
  std::vector<TestedMethod> methods_;
};

/// Of each fold's test images, those that count. The results start at `first_row` of the folds' rows.
std::vector<Rows> counted_tests(const std::vector<Fold>& folds, const Results& results,
                                std::size_t first_row = 0);

}  // namespace anfe
