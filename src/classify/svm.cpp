// A support vector machine with a linear or RBF kernel. Given several costs or gammas, it takes the pair that
// does best in the training set's own folds.
#include "anfe/base/allocation.hpp"
#include "anfe/base/json_fields.hpp"
#include "anfe/base/names.hpp"
#include "anfe/base/text.hpp"
#include "anfe/classify/arrays.hpp"
#include "anfe/classify/preparation.hpp"
#include "blas.hpp"
#include "classifiers.hpp"
#include "svm_solver.hpp"

namespace anfe {
namespace {

constexpr Named<bool> kernel_is_linear[] = {{"rbf", false}, {"linear", true}};
constexpr double max_gamma = 1e15;

struct SvmOptions {
  PreparationOptions preparation;
  std::vector<double> costs;
  std::vector<double> gammas;  ///< 0 is the linear kernel
  bool relative;               ///< the gammas are multiples of 1 / (the prepared vectors' total variance)

  explicit SvmOptions(const Parameters& parameters) : relative(!parameters.has("gamma")) {
    parameters.check_names({"kernel", "c", "gamma", "relative_gamma", "scale", "pca", "pool"});
    preparation = PreparationOptions::read(parameters, Scaling::range);
    costs = parameters.numbers("c", 10, 1e-6, 1e6);
    const bool linear = named(kernel_is_linear, parameters.text("kernel", "rbf"), "kernel").value;
    if (parameters.has("gamma") + parameters.has("relative_gamma") + linear > 1)
      throw Error("give only one of 'gamma', 'relative_gamma' and the linear kernel");
    gammas =
        linear ? std::vector{0.0} : parameters.numbers(relative ? "relative_gamma" : "gamma", 1, 1e-12, 1e6);
  }
};

/// From a dot product and the two squared lengths. A `gamma` of 0 stands for the linear kernel.
double svm_kernel(double gamma, double product, double first, double second) {
  return gamma == 0 ? product : std::exp(-gamma * std::max(0.0, first + second - 2 * product));
}

class Svm : public Classifier {
 public:
  Svm(Preparation preparation, Matrix support, Matrix weights, double bias, double gamma)
      : preparation_(std::move(preparation)),
        support_(std::move(support)),
        lengths_(support_.rowwise().squaredNorm()),
        weights_(std::move(weights)),
        bias_(bias),
        gamma_(gamma) {}

  Eigen::Index width() const override { return preparation_.width_before(); }

  Eigen::VectorXd score(const Matrix& vectors) const override {
    const Matrix prepared = preparation_.apply(vectors), products = row_products(prepared, support_);
    Eigen::VectorXd scores = Eigen::VectorXd::Constant(vectors.rows(), bias_);
    for (Eigen::Index i = 0; i < products.rows(); ++i) {
      const double length = prepared.row(i).squaredNorm();
      for (Eigen::Index j = 0; j < products.cols(); ++j)
        scores[i] += weights_(j) * svm_kernel(gamma_, products(i, j), length, lengths_[j]);
    }
    return scores;
  }

  Json to_json() const override {
    return {{"gamma", gamma_},
            {"bias", bias_},
            {"preparation", preparation_.to_json()},
            {"weights", matrix_to_json(weights_)},
            {"support", matrix_to_json(support_)}};
  }

 private:
  Preparation preparation_;
  Matrix support_;
  Eigen::VectorXf lengths_;  // squared
  Matrix weights_;           // one row
  double bias_;
  double gamma_;
};

struct Candidate {
  double cost = 0;
  double gamma = 0;
  Eigen::VectorXd held_out;
  double accuracy = -1;  ///< balanced
};

Candidate cross_validate(KernelCache& kernel, const Examples& examples, double cost, double gamma, int jobs) {
  kernel.set_gamma(gamma);
  Candidate candidate{cost, gamma, Eigen::VectorXd::Zero(examples.labels.size())};
  for (int fold = 0; fold < examples.fold_count(); ++fold) {
    const Rows rest = examples.outside_fold(fold), held = examples.in_fold(fold);
    if (!examples.subset(rest).has_both_labels()) continue;
    candidate.held_out(held) = solve_svm(kernel, examples.labels, rest, cost, jobs).scores(held);
  }
  candidate.accuracy = examples.balanced_accuracy(candidate.held_out);
  return candidate;
}

Fitted search_and_fit(const Examples& examples, const SvmOptions& settings, int jobs) {
  Matrix prepared;
  Preparation preparation(examples.vectors, settings.preparation, jobs, prepared);
  KernelCache kernel(prepared, jobs);
  const double variance = std::max(prepared.rowwise().squaredNorm().cast<double>().mean(), 1e-9);

  Candidate best;
  for (const double given : settings.gammas) {
    const double gamma = settings.relative ? given / variance : given;
    for (const double cost : settings.costs) {
      Candidate candidate = cross_validate(kernel, examples, cost, gamma, jobs);
      if (candidate.accuracy > best.accuracy) best = std::move(candidate);
    }
  }

  kernel.set_gamma(best.gamma);
  const SvmSolution solution = solve_svm(kernel, examples.labels, all_rows(prepared.rows()), best.cost, jobs);
  Matrix support = Vectors{{&prepared}, solution.support}.gather(0, solution.support.size());
  Matrix weights = solution.weights.transpose().cast<float>();
  if (best.gamma == 0) {  // a linear machine needs only the weighted sum of its support vectors
    support = (weights * support).eval();
    weights = Matrix::Ones(1, 1);
  }
  return {std::make_shared<Svm>(std::move(preparation), std::move(support), std::move(weights), solution.bias,
                                best.gamma),
          best.held_out,
          {.svm = SvmChoice{best.cost, best.gamma, solution.support.size()}}};
}

/// For the kernel's rows, the vectors, and two copies of them: one prepared, and at worst all as support
/// vectors.
std::uint64_t memory_needed(const Vectors& vectors) {
  return KernelCache::bytes_for(vectors.size()) + 3 * vectors.size() * vectors.width() * sizeof(float);
}

Error lack_of_memory(const Vectors& vectors) {
  return Error(
      "an SVM on {} faces of {} values needs about {} of memory beside the rest of the job, which has {} in "
      "all; give the job more memory, train on fewer faces, or use the classifier 'whitened'",
      vectors.size(), vectors.width(), size_in_words(memory_needed(vectors)),
      size_in_words(available_memory()));
}

}  // namespace

void check_svm(const Parameters& parameters) { SvmOptions{parameters}; }

Fitted fit_svm(const Examples& examples, const FitOptions& options) {
  const SvmOptions settings(options.parameters);
  if (memory_needed(examples.vectors) > available_memory()) throw lack_of_memory(examples.vectors);
  try {
    return search_and_fit(examples, settings, options.jobs);
  } catch (const std::bad_alloc&) {
    throw lack_of_memory(examples.vectors);
  }
}

std::shared_ptr<const Classifier> svm_from_json(const Json& json) {
  Preparation preparation(json.at("preparation"));
  Matrix support = matrix_from_json(json.at("support"), Eigen::Dynamic, preparation.width_after());
  Matrix weights = matrix_from_json(json.at("weights"), 1, support.rows());
  return std::make_shared<Svm>(std::move(preparation), std::move(support), std::move(weights),
                               json.at("bias").get<double>(), number_at(json, "gamma", -1, 0, max_gamma));
}

}  // namespace anfe
