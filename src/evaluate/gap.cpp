#include "anfe/evaluate/gap.hpp"

#include <algorithm>
#include <bit>
#include <random>

#include "normal.hpp"
#include "wilson.hpp"

namespace anfe {
namespace {

constexpr std::size_t replicates = 500;

/// A point above 95, because the standard errors are estimates themselves and the replicates hold them fixed.
constexpr std::size_t percent_within = 96;

double square(double value) { return value * value; }

/// One person's images in one cell.
struct Cluster {
  std::size_t person;
  std::size_t cell;
  double images = 0;
  double right = 0;

  /// The right answers beyond those that the cell's accuracy would give.
  double residual(double accuracy) const { return right - accuracy * images; }
};

/// In the order of the persons.
std::vector<Cluster> clusters_of(std::span<const Observation> observations) {
  std::vector<Observation> sorted(observations.begin(), observations.end());
  std::ranges::sort(sorted, {}, [](const Observation& image) { return std::pair(image.person, image.cell); });
  std::vector<Cluster> clusters;
  for (const auto& [cell, person, right] : sorted) {
    if (clusters.empty() || clusters.back().person != person || clusters.back().cell != cell)
      clusters.push_back({person, cell});
    clusters.back().images += 1;
    clusters.back().right += right ? 1 : 0;
  }
  return clusters;
}

/// Sums over a cell's clusters.
struct CellSums {
  double images = 0;
  double right = 0;
  double persons = 0;
  double squared_sizes = 0;
  double squared_residuals = 0;

  double accuracy() const { return right / images; }

  /// False at 0% and 100%, and for a single person.
  bool persons_differ() const { return squared_residuals > 1e-9; }

  /// By how much the clusters raise the accuracy's variance: Kish's design effect.
  double design_effect() const {
    const double if_all_alike = squared_sizes / images;
    if (persons == 1 || right == 0 || right == images) return if_all_alike;
    const double few_persons_bias = 1 - squared_sizes / square(images);
    const double variance_if_independent = images * accuracy() * (1 - accuracy());
    const double measured =
        std::clamp(squared_residuals / few_persons_bias / variance_if_independent, 1.0, if_all_alike);
    // Persons who are always mistaken may be missing by chance. So the measurement weighs about as much as
    // the number of persons that the mistakes would fill, and the worst case as one more.
    const double evidence = persons * accuracy() * (1 - accuracy());
    return (evidence * measured + if_all_alike) / (evidence + 1);
  }
};

std::vector<CellSums> sums_of(const std::vector<Cluster>& clusters, std::size_t cells) {
  std::vector<CellSums> sums(cells);
  for (const Cluster& cluster : clusters) {
    CellSums& cell = sums.at(cluster.cell);
    cell.images += cluster.images;
    cell.right += cluster.right;
    cell.squared_sizes += square(cluster.images);
    cell.persons += 1;
  }
  for (const Cluster& cluster : clusters)
    sums[cluster.cell].squared_residuals += square(cluster.residual(sums[cluster.cell].accuracy()));
  return sums;
}

CellAccuracy accuracy_of(const CellSums& cell) {
  if (cell.images == 0) return {};
  const double effective_images = cell.images / cell.design_effect();
  return {static_cast<std::size_t>(cell.images), cell.accuracy(), effective_images,
          wilson_limits(cell.accuracy(), effective_images, z95)};
}

/// Nearly standard normal: the heads among 64 coins. Unlike `std::normal_distribution`, it is the same with
/// every compiler.
double random_weight(std::mt19937_64& generator) { return (std::popcount(generator()) - 32) / 4.0; }

/// One replicate of the wild bootstrap (Cameron, Gelbach and Miller, 2008), in which all of a person's
/// residuals get one random weight. Gives each cell's error in units of its standard error.
std::vector<double> replicate_errors(const std::vector<Cluster>& clusters,
                                     const std::vector<double>& residuals, const std::vector<CellSums>& sums,
                                     std::mt19937_64& generator) {
  std::vector<double> errors(sums.size());
  double weight = 0;
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    if (i == 0 || clusters[i].person != clusters[i - 1].person) weight = random_weight(generator);
    errors[clusters[i].cell] += weight * residuals[i];
  }
  for (std::size_t cell = 0; cell < sums.size(); ++cell) {
    // A cell at 100% has no residuals, and is uncertain all the same.
    errors[cell] = sums[cell].persons_differ() ? errors[cell] / std::sqrt(sums[cell].squared_residuals)
                                               : random_weight(generator);
  }
  return errors;
}

/// In nearly all replicates, no difference between the `compared` cells is off by more standard errors.
double simultaneous_z(const std::vector<Cluster>& clusters, const std::vector<CellSums>& sums,
                      const std::vector<std::size_t>& compared, std::uint64_t seed) {
  std::vector<double> residuals;
  residuals.reserve(clusters.size());
  for (const Cluster& cluster : clusters)
    residuals.push_back(cluster.residual(sums[cluster.cell].accuracy()));
  std::vector<double> standard_errors(sums.size());
  for (const std::size_t cell : compared) {
    const Interval interval = accuracy_of(sums[cell]).interval;
    standard_errors[cell] = (interval.high - interval.low) / (2 * z95);
  }

  std::mt19937_64 generator(seed);
  std::vector<double> largest_squares(replicates);
  for (double& largest : largest_squares) {
    const std::vector<double> errors = replicate_errors(clusters, residuals, sums, generator);
    for (const std::size_t a : compared) {
      for (const std::size_t b : compared) {
        if (b == a) break;
        const double difference = errors[a] * standard_errors[a] - errors[b] * standard_errors[b];
        const double variance = square(standard_errors[a]) + square(standard_errors[b]);
        largest = std::max(largest, square(difference) / variance);
      }
    }
  }
  std::ranges::sort(largest_squares);
  return std::max(z95, std::sqrt(largest_squares[replicates * percent_within / 100]));
}

/// How far a cell's true accuracy may lie below and above the measured one.
struct Margins {
  double accuracy;
  double below;
  double above;
};

/// Wilson's limits with a correction for continuity, without which they are too narrow for a few mistakes.
Margins margins_of(const CellSums& sums, double z) {
  const CellAccuracy cell = accuracy_of(sums);
  const double half_image = 0.5 / cell.effective_images;
  const double low = wilson_limits(std::max(cell.accuracy - half_image, 0.0), cell.effective_images, z).low;
  const double high = wilson_limits(std::min(cell.accuracy + half_image, 1.0), cell.effective_images, z).high;
  return {cell.accuracy, cell.accuracy - low, high - cell.accuracy};
}

/// The largest lower and the largest upper limit of any pair's difference (Newcombe, 1998), and at least 0.
Interval largest_limits(const std::vector<CellSums>& sums, const std::vector<std::size_t>& compared,
                        double z) {
  std::vector<Margins> cells;
  cells.reserve(compared.size());
  for (const std::size_t cell : compared) cells.push_back(margins_of(sums[cell], z));
  Interval largest{0, 0};
  for (const Margins& a : cells) {
    for (const Margins& b : cells) {
      if (&a == &b) continue;
      const double difference = a.accuracy - b.accuracy;
      largest.low = std::max(largest.low, difference - std::sqrt(square(a.below) + square(b.above)));
      largest.high = std::max(largest.high, difference + std::sqrt(square(a.above) + square(b.below)));
    }
  }
  return largest;
}

}  // namespace

std::vector<CellAccuracy> cell_accuracies(std::span<const Observation> observations, std::size_t cells) {
  std::vector<CellAccuracy> accuracies;
  accuracies.reserve(cells);
  for (const CellSums& cell : sums_of(clusters_of(observations), cells))
    accuracies.push_back(accuracy_of(cell));
  return accuracies;
}

std::optional<AccuracyGap> accuracy_gap(std::span<const Observation> observations, std::size_t cells,
                                        std::uint64_t seed) {
  const std::vector<Cluster> clusters = clusters_of(observations);
  const std::vector<CellSums> sums = sums_of(clusters, cells);
  std::vector<std::size_t> compared;
  for (std::size_t cell = 0; cell < cells; ++cell) {
    if (sums[cell].images > 0) compared.push_back(cell);
  }
  if (compared.size() < 2) return std::nullopt;

  const auto accuracy = [&](std::size_t cell) { return sums[cell].accuracy(); };
  const std::size_t best = *std::ranges::max_element(compared, {}, accuracy);
  const std::size_t lowest = *std::ranges::min_element(compared, {}, accuracy);
  const std::size_t worst = lowest == best ? compared[1] : lowest;
  const double low = largest_limits(sums, compared, simultaneous_z(clusters, sums, compared, seed)).low;
  const double high = largest_limits(sums, compared, z95).high;
  return AccuracyGap{best, worst, accuracy(best) - accuracy(worst), {low, high}};
}

}  // namespace anfe
