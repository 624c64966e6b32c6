#pragma once

#include <memory>
#include <optional>

#include "anfe/classify/training_report.hpp"
#include "anfe/model/method.hpp"
#include "anfe/pipeline/embedded_dataset.hpp"

namespace anfe {

class Classifier;

/// A trained classifier on one embedder's embeddings, with its calibration.
struct Head {
  Method method;
  std::string kind;  ///< the classifier's name
  std::shared_ptr<const Classifier> classifier;

  /// Log-odds are the score times this, so calibration never changes a label. The authors' files have none,
  /// nor has a head that does no better than chance.
  std::optional<double> slope;
  double held_out_accuracy = 0;  ///< balanced, by cross-validation inside the training set

  // These are not stored.
  double training_seconds = 0;
  TrainingReport report;
  bool on_demand = false;  ///< it scores only the faces that the cascade passes on, and has no row of its own
};

/// What an ensemble adds up of each member: its log-odds, its vote, or its probability.
enum class Ballot { log_odds, vote, probability };
inline constexpr Named<Ballot> ballot_names[] = {
    {"log-odds", Ballot::log_odds}, {"vote", Ballot::vote}, {"probability", Ballot::probability}};

/// Positive for female.
double cast_ballot(Ballot ballot, double log_odds);

/// Its log-odds are a weighted sum of the ballots of several heads.
struct Ensemble {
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
struct MethodSet {
  std::vector<Head> heads;
  std::vector<Ensemble> ensembles;

  const Head* find_head(const Method& method) const;
  const Ensemble* find_ensemble(const Method& method) const;

  /// That of the largest training size; null if there is none.
  const Ensemble* cascade() const;

  /// The heads' methods, and then each ensemble's once.
  std::vector<Method> methods() const;

  double held_out_accuracy(const Method& method) const;

  /// The embedders that all methods read, or that one does.
  std::vector<std::string> embedders() const;
  std::vector<std::string> embedders_of(const Method& method) const;

  /// Only what these embedders allow, with each ensemble once.
  MethodSet for_embedders(const std::vector<std::string>& names) const;

  /// Only what this method needs.
  MethodSet for_method(const Method& method) const;
};

/// Whether any embedder behind the method has weights other than the catalogue's.
bool rests_on_substitute(const Method& method, const MethodSet& methods,
                         const std::vector<EmbedderIdentity>& embedders);

}  // namespace anfe
