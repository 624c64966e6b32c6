#pragma once

#include "anfe/base/json.hpp"
#include "anfe/results/results.hpp"

// An image's record in a results file.
namespace anfe {

/// All but the methods' scores.
Json facts_of_image(const Results& results, std::size_t row);

/// Thread-safe.
class RecordWriter {
 public:
  explicit RecordWriter(const Results& results);

  std::string text_of(std::size_t row) const;

 private:
  std::string distances_of(std::size_t row) const;

  const Results& results_;
  std::vector<std::string> keys_;  // of the methods

  /// The methods that have distances, by embedder.
  std::vector<std::vector<const Scores*>> with_distances_;
};

/// Adds the image to `results`, whose `scores` must name the methods.
void read_record(const Json& record, Results& results);

}  // namespace anfe
