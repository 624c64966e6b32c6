#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "anfe/classify/classifier.hpp"
#include "anfe/pipeline/embedded_dataset.hpp"

namespace anfe {

inline const std::string ensemble_name = "ensemble";

/// One row of a table: a way to label a face.
struct Method {
  std::string embedder;  ///< or several joined by `+`, or "ensemble"
  std::string rule;
  Size size;  ///< of the training set

  bool operator==(const Method&) const = default;

  /// "dlib/mean/200".
  std::string key() const;
};

/// From a key. Without the size, it is "all".
Method parse_method(std::string_view key);

/// A classifier on one embedder's vectors.
struct Head {
  Method method;
  std::string kind;  ///< the classifier's name
  std::shared_ptr<const Classifier> classifier;

  /// Log-odds are the score times this, so calibration never changes a label. The authors' files have none,
  /// nor has a head that does no better than chance.
  std::optional<double> slope;
  double held_out_accuracy = 0;  ///< balanced, by cross-validation inside the training set
  double training_seconds = 0;   ///< not stored
  Json report;                   ///< as in `Fitted`; not stored

  /// It scores only the faces that the cascade passes on, and has no row of its own. Not stored.
  bool on_demand = false;
};

/// What a blend adds up of each member: its log-odds, its vote, or its probability.
enum class Ballot { log_odds, vote, probability };
inline constexpr Named<Ballot> ballot_names[] = {
    {"log-odds", Ballot::log_odds}, {"vote", Ballot::vote}, {"probability", Ballot::probability}};

/// Positive for female.
double cast_ballot(Ballot ballot, double log_odds);

/// An ensemble of heads: its log-odds are a weighted sum of their ballots.
struct Blend {
  Method method;
  Ballot ballot = Ballot::log_odds;
  std::vector<Method> members;
  std::vector<double> weights;
  double bias = 0;
  double held_out_accuracy = 0;

  /// Below 1, the ensemble is a cascade: a face that the first member is this sure of gets that member's
  /// answer.
  double shortcut = 1;

  bool is_cascade() const { return shortcut < 1; }
  bool takes_shortcut(double first_log_odds) const;
};

/// All that one shuffle of the training set gave. An ensemble may stand several times, the fullest first,
/// once for each subset of its members.
struct Rules {
  std::vector<Head> heads;
  std::vector<Blend> blends;

  const Head* find_head(const Method& method) const;
  const Blend* find_blend(const Method& method) const;

  /// That of the largest training size; null if there is none.
  const Blend* cascade() const;

  /// The embedders that these rules read.
  std::vector<std::string> embedders() const;

  /// Only what these embedders allow, with each ensemble once.
  Rules for_embedders(const std::vector<std::string>& names) const;

  /// Only what this method needs.
  Rules for_method(const Method& method) const;
};

/// Whether any embedder behind the method has weights other than the catalogue's.
bool rests_on_substitute(const Method& method, const Rules& rules,
                         const std::vector<EmbedderIdentity>& embedders);

/// A method's answers to a list of images.
struct Scores {
  Method method;
  std::vector<float> log_odds;  ///< for female; `not_classified` for a skipped image
  bool calibrated = true;
  bool graded = true;  ///< false where only labels are known
  bool substitute = false;
  PerLabel<std::vector<float>> distances;  ///< to the averages, for the paper's rule
};

/// Scores `rows` by each head that is not on demand, and then each blend. There is an entry for every row of
/// the matrices.
std::vector<Scores> apply_rules(const Rules& rules, const Matrices& matrices, const Rows& rows, int jobs);

/// Every classifier that a head can have. A wrong name throws, with the valid ones.
const ClassifierKind& classifier_named(const std::string& name);

}  // namespace anfe
