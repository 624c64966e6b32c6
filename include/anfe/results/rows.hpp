#pragma once

#include "anfe/classify/training_report.hpp"
#include "anfe/evaluate/significance.hpp"
#include "anfe/face/degrade.hpp"
#include "anfe/model/method.hpp"

// The figures of a results file. Rates are fractions, and NaN where there are no cases.
namespace anfe {

/// How many of some images a method classified, and how many of those rightly.
struct Accuracy {
  std::size_t images = 0;
  std::size_t classified = 0;
  double classified_share = NAN;
  double accuracy = NAN;
  Interval accuracy_interval{NAN, NAN};
  double accuracy_all = NAN;  ///< a skipped image counts as an error
  double balanced_accuracy = NAN;
  Interval balanced_accuracy_interval{NAN, NAN};
  double balanced_accuracy_all = NAN;
  double recall_female = NAN;
  double recall_male = NAN;
};

/// Female is the positive class.
struct Metrics : Accuracy {
  std::size_t tp = 0, fn = 0, fp = 0, tn = 0;
  double precision = NAN;
  double recall = NAN;
  double f1 = NAN;
  double auc = NAN;
  Interval auc_interval{NAN, NAN};
  double calibration_error = NAN;
};

/// The rates that each fold records, and of which a summary row has the folds' mean.
inline constexpr Named<double Metrics::*> fold_rates[] = {
    {"accuracy", &Metrics::accuracy},
    {"accuracy_all", &Metrics::accuracy_all},
    {"balanced_accuracy", &Metrics::balanced_accuracy},
    {"balanced_accuracy_all", &Metrics::balanced_accuracy_all},
    {"precision", &Metrics::precision},
    {"recall", &Metrics::recall},
    {"recall_female", &Metrics::recall_female},
    {"recall_male", &Metrics::recall_male},
    {"f1", &Metrics::f1},
    {"auc", &Metrics::auc}};

struct Training {
  double seconds = 0;
  TrainingReport report;
};

struct FoldRow {
  Metrics metrics;  ///< a file keeps only the counts of images and the `fold_rates`
  Training training;
};

/// What a comparison adds to a summary row.
struct CrossValidation {
  double accuracy_sd = NAN;
  double f1_sd = NAN;
  double auc_sd = NAN;
  double training_seconds = 0;       ///< for one fold
  double milliseconds_a_face = NAN;  ///< from the file to the score, on one thread
  std::vector<FoldRow> folds;
};

/// The accuracy with each shuffle of the training set.
struct Repeats {
  double accuracy_mean = NAN;
  double accuracy_sd = NAN;
  std::vector<double> accuracies;
};

/// One method on one test set. Counts and intervals are over all folds together.
struct SummaryRow {
  std::string recipe;  ///< in a comparison
  Method method;
  SetSize test_size;
  std::string test_dataset;  ///< in a cross-dataset comparison
  Metrics metrics;
  bool substitute = false;  ///< it rests on weights other than the catalogue's
  std::optional<Repeats> repeats;
  std::optional<CrossValidation> cross_validation;
};

/// One method on spoilt copies of the images that were classified when clean.
struct DegradationRow {
  Degradation kind = Degradation::blur;
  double strength = 0;
  SummaryRow summary;            ///< with each face detected again
  double p_against_clean = NAN;  ///< McNemar's; a face that is no longer found is an error

  /// With each face cut out where it was found in the clean image, so that only the classifier can fail.
  struct CleanLandmarks {
    Accuracy figures;
    double p_against_clean = NAN;
  } clean_landmarks;
};

/// How far the main method's log-odds move, on average, when a square of a grid over the face's portrait is
/// covered.
struct Occlusion {
  int squares_a_side = 0;
  PerLabel<std::size_t> faces;
  PerLabel<std::vector<double>> changes;  ///< row by row
};

/// One method on the images that have the value `group` in a `column`.
struct GroupRow {
  std::string column;
  std::string group;
  Method method;
  Accuracy figures;
};

struct PValues {
  double t_test = NAN;   ///< Student's, on the folds' differences
  double overlap = NAN;  ///< the same, with Nadeau and Bengio's correction for shared training images
  double mcnemar = NAN;
};

/// Two methods against each other, on the images that both classified.
struct PairedTest {
  Method first;
  Method second;
  McNemar mcnemar;                  ///< over all folds; a comparison's file keeps only its `images`
  std::vector<double> differences;  ///< in accuracy, by fold
  double difference = NAN;          ///< their mean
  double t = NAN;
  PValues p;
  PValues holm;  ///< corrected for all the tests of the run
};

}  // namespace anfe
