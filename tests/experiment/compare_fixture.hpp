#pragma once

#include "support/faces.hpp"

namespace anfe::test {

/// The sample, and `quick.json`, a recipe that needs no weights.
class Compare : public WithSample {
 protected:
  Compare() {
    write("quick.json", R"({"detectors": ["none"], "heads": [
        {"embedders": ["hog", "lbp-size32"], "classifier": "svm", "parameters": {"c": [1, 10]}},
        {"embedders": ["grey+hog"], "classifier": "svm", "parameters": {"pca": 2}}]})");
  }

  /// The results of `anfe-compare`, with a cache in the folder.
  Json compare(const std::string& arguments) const {
    must("anfe-compare -o results.json --cache cache " + arguments);
    return json("results.json");
  }

  /// Each image's scores, by its path.
  static Json scores_of(const Json& results) {
    Json scores;
    for (const Json& image : results.at("images"))
      scores[image.at("path").get<std::string>()] = image.value("log_odds", Json());
    return scores;
  }
};

}  // namespace anfe::test
