// The dual problem, with a signed weight for each example (Bottou and Lin, 2007): maximise y'w - w'Kw / 2,
// where the weights sum to 0, and lie in [0, cost] for female examples and in [-cost, 0] for male ones.
//
// LIBSVM computes its kernel value by value, or needs the whole matrix in memory. Here each round improves a
// working set of a few hundred weights, as ThunderSVM does, so that their kernel rows are one matrix product.
#include "svm_solver.hpp"

#include <algorithm>
#include <limits>

#include "anfe/base/notes.hpp"
#include "blas.hpp"

namespace anfe {
namespace {

// As in LIBSVM.
constexpr double tolerance = 1e-3;
constexpr double min_curvature = 1e-12;

constexpr double infinity = std::numeric_limits<double>::infinity();

/// A round ends when its working set's violation has fallen to this share, or after so many steps.
constexpr double share_left_by_round = 0.1;
constexpr std::size_t max_steps_a_round = 10'000;

/// A thread updates so many examples' gradients at a time.
constexpr Eigen::Index gradient_tile_width = 4096;

/// Of all examples, or of a working set. An example that is not trained on has both bounds at 0.
struct Dual {
  Eigen::ArrayXd weights, lowest, highest;
  Eigen::ArrayXd gradient;  ///< y - Kw

  bool can_rise(Eigen::Index i) const { return weights[i] < highest[i]; }
  bool can_fall(Eigen::Index i) const { return weights[i] > lowest[i]; }

  double highest_rising_gradient() const {
    return (weights < highest).select(gradient, -infinity).maxCoeff();
  }
  double lowest_falling_gradient() const { return (weights > lowest).select(gradient, infinity).minCoeff(); }

  /// While it is above 0, moving weight from one example to another improves the solution.
  double violation() const { return highest_rising_gradient() - lowest_falling_gradient(); }

  Dual subset(const Rows& rows) const { return {weights(rows), lowest(rows), highest(rows), gradient(rows)}; }

  /// The score of a support vector between its bounds is its label.
  double bias() const {
    const auto is_free = weights > lowest && weights < highest;
    if (is_free.any()) return is_free.select(gradient, 0).sum() / is_free.count();
    return (highest_rising_gradient() + lowest_falling_gradient()) / 2;
  }
};

/// A quarter each of the examples whose weights most need to rise and to fall. The rest stay from the last
/// set, which keeps the rounds from undoing each other's work.
Rows next_working_set(const Dual& dual, const Rows& last) {
  constexpr std::size_t size = KernelCache::max_rows_at_once;
  std::vector<std::pair<double, std::size_t>> rising, falling;
  for (Eigen::Index i = 0; i < dual.weights.size(); ++i) {
    if (dual.can_rise(i)) rising.emplace_back(-dual.gradient[i], i);
    if (dual.can_fall(i)) falling.emplace_back(dual.gradient[i], i);
  }
  Rows chosen;
  std::vector<bool> is_chosen(dual.weights.size());
  const auto choose = [&](std::size_t example) {
    if (chosen.size() == size || is_chosen[example]) return;
    is_chosen[example] = true;
    chosen.push_back(example);
  };
  for (auto* candidates : {&rising, &falling}) {
    const std::size_t count = std::min(size / 4, candidates->size());
    std::ranges::partial_sort(*candidates, candidates->begin() + count);
    for (std::size_t i = 0; i < count; ++i) choose((*candidates)[i].second);
  }
  for (const std::size_t example : last) {
    if (dual.can_rise(example) && dual.can_fall(example)) choose(example);
  }
  std::ranges::for_each(last, choose);
  return chosen;
}

/// Sequential minimal optimisation: each step moves weight between the pair of examples that Fan, Chen and
/// Lin (2005) choose. `kernel` is that of these examples alone. Gives the number of steps.
std::size_t improve(Dual& dual, const Eigen::MatrixXd& kernel) {
  const Eigen::ArrayXd diagonal = kernel.diagonal();
  const double goal = std::max(tolerance, share_left_by_round * dual.violation());
  // Added to the gradient, these hide the weights that cannot move, with no branch in the loops.
  Eigen::ArrayXd hide_highest(diagonal.size()), hide_lowest(diagonal.size());
  const auto update_hiding = [&](Eigen::Index i) {
    hide_highest[i] = dual.can_rise(i) ? 0 : -infinity;
    hide_lowest[i] = dual.can_fall(i) ? 0 : infinity;
  };
  for (Eigen::Index i = 0; i < diagonal.size(); ++i) update_hiding(i);

  Eigen::ArrayXd slopes, curvatures;
  for (std::size_t steps = 0; steps < max_steps_a_round; ++steps) {
    Eigen::Index up = 0, down = 0;
    const double steepest = (dual.gradient + hide_highest).maxCoeff(&up);
    slopes = (steepest - (dual.gradient + hide_lowest)).max(0);
    if (slopes.maxCoeff() < goal) return steps;
    curvatures = (diagonal[up] + diagonal - 2 * kernel.col(up).array()).max(min_curvature);
    (slopes.square() / curvatures).maxCoeff(&down);

    const double room_up = dual.highest[up] - dual.weights[up];
    const double room_down = dual.weights[down] - dual.lowest[down];
    const double moved = std::min({slopes[down] / curvatures[down], room_up, room_down});
    // Rounding must not leave a weight just short of its bound.
    dual.weights[up] = moved == room_up ? dual.highest[up] : dual.weights[up] + moved;
    dual.weights[down] = moved == room_down ? dual.lowest[down] : dual.weights[down] - moved;
    dual.gradient -= moved * (kernel.col(up) - kernel.col(down)).array();
    update_hiding(up);
    update_hiding(down);
  }
  return max_steps_a_round;
}

/// The kernel among a working set's examples, from their rows.
Eigen::MatrixXd kernel_within(const Rows& working_set, const std::vector<KernelCache::Row>& rows) {
  Eigen::MatrixXd kernel(rows.size(), rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t j = i; j < rows.size(); ++j) kernel(j, i) = rows[i][working_set[j]];
  }
  kernel.triangularView<Eigen::StrictlyUpper>() = kernel.transpose();
  return kernel;
}

/// Subtracts each row times its weight's change. It reads four rows at once, which takes half the time.
void update_gradient(Eigen::ArrayXd& gradient, const std::vector<KernelCache::Row>& rows,
                     const Eigen::ArrayXd& changes, int jobs) {
  struct Term {
    double factor;
    const float* row;
  };
  std::vector<Term> terms;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (changes[i] != 0) terms.push_back({changes[i], rows[i].data()});
  }
  while (terms.size() % 4 != 0) terms.push_back({0, rows.front().data()});
  for_each_tile(gradient.size(), gradient_tile_width, jobs, [&](Eigen::Index first, Eigen::Index width) {
    for (std::size_t i = 0; i < terms.size(); i += 4) {
      const Term a = terms[i], b = terms[i + 1], c = terms[i + 2], d = terms[i + 3];
      for (Eigen::Index j = first; j < first + width; ++j)
        gradient[j] -= a.factor * a.row[j] + b.factor * b.row[j] + c.factor * c.row[j] + d.factor * d.row[j];
    }
  });
}

/// Improves the weights of the working set, and gives the number of steps.
std::size_t run_round(Dual& dual, Rows working_set, KernelCache& kernel, int jobs) {
  std::ranges::sort(working_set);  // so that memory is read in order
  const std::vector<KernelCache::Row> rows = kernel.rows(working_set);
  Dual own = dual.subset(working_set);
  const std::size_t steps = improve(own, kernel_within(working_set, rows));
  update_gradient(dual.gradient, rows, own.weights - dual.weights(working_set), jobs);
  dual.weights(working_set) = own.weights;
  return steps;
}

}  // namespace

SvmSolution solve_svm(KernelCache& kernel, std::span<const Label> labels, const Rows& training, double cost,
                      int jobs) {
  Eigen::ArrayXd targets(labels.size());
  std::ranges::transform(labels, targets.begin(),
                         [](Label label) { return label == Label::female ? 1 : -1; });
  const Eigen::ArrayXd zeros = Eigen::ArrayXd::Zero(targets.size());
  Dual dual{.weights = zeros, .lowest = zeros, .highest = zeros, .gradient = targets};
  dual.lowest(training) = (cost * targets(training)).min(0);
  dual.highest(training) = (cost * targets(training)).max(0);

  // LIBSVM's limit too.
  const std::size_t max_steps = std::max<std::size_t>(10'000'000, 100 * training.size());
  Rows working_set;
  std::size_t steps = 0;
  while (dual.violation() >= tolerance) {
    if (steps >= max_steps) {
      warn("an SVM with 'c' {} was stopped short of its optimum; scale the values, or lower 'c'", cost);
      break;
    }
    working_set = next_working_set(dual, working_set);
    steps += run_round(dual, working_set, kernel, jobs);
  }

  Rows support = training;
  std::erase_if(support, [&](std::size_t i) { return dual.weights[i] == 0; });
  const double bias = dual.bias();
  return {support, dual.weights(support), bias, targets - dual.gradient + bias};
}

}  // namespace anfe
