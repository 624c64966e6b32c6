#include "svm_solver.hpp"

#include <mutex>

#include "anfe/base/allocation.hpp"
#include "anfe/base/error.hpp"
#include "anfe/base/parallel.hpp"
#include "anfe/base/text.hpp"

namespace anfe {

void SvmSolver::check_size(std::size_t examples) {
  const std::uint64_t needed = examples * examples * (sizeof(svm_node) + sizeof(float));
  const std::uint64_t present = available_memory();
  if (needed > present) {
    throw Error("an SVM on {} faces needs {} of memory, and this job has {}; train on fewer", examples,
                size_in_words(needed), size_in_words(present));
  }
}

SvmSolver::SvmSolver(const Matrix& gram, double gamma, std::span<const Label> labels, int jobs)
    : labels_(labels),
      nodes_(std::make_unique_for_overwrite<svm_node[]>(labels.size() * (labels.size() + 2))) {
  static std::once_flag silenced;
  std::call_once(silenced, svm_set_print_string_function, [](const char* /*progress*/) {});
  const int count = gram.rows();
  const Eigen::VectorXf lengths = gram.diagonal();
  parallel_for(count, jobs, [&](std::size_t i) {
    svm_node* nodes = row(i);
    nodes[0] = {0, i + 1.0};
    for (int j = 0; j < count; ++j)
      nodes[j + 1] = {j + 1, svm_kernel(gamma, gram(i, j), lengths[i], lengths[j])};
    nodes[count + 1] = {-1, 0};
  });
}

SvmSolution SvmSolver::solve(const Rows& examples, double cost) const {
  std::vector<svm_node*> rows;
  std::vector<double> targets;
  for (const std::size_t example : examples) {
    rows.push_back(row(example));
    targets.push_back(labels_[example] == Label::female ? 1 : -1);
  }
  const svm_problem problem{static_cast<int>(rows.size()), targets.data(), rows.data()};
  const svm_parameter parameters{.svm_type = C_SVC,
                                 .kernel_type = PRECOMPUTED,
                                 .cache_size = 200,
                                 .eps = 1e-3,
                                 .C = cost,
                                 .shrinking = 1};
  const auto release = [](svm_model* model) { svm_free_and_destroy_model(&model); };
  const std::unique_ptr<svm_model, decltype(release)> model(svm_train(&problem, &parameters));

  // With the targets +1 and -1, LIBSVM always takes +1 as the positive side.
  SvmSolution solution{.weights = Eigen::VectorXd::Map(model->sv_coef[0], model->l), .bias = -model->rho[0]};
  for (int i = 0; i < model->l; ++i) solution.support.push_back(examples[model->sv_indices[i] - 1]);
  return solution;
}

double SvmSolver::score(const SvmSolution& solution, std::size_t example) const {
  double sum = solution.bias;
  for (std::size_t i = 0; i < solution.support.size(); ++i)
    sum += solution.weights[i] * row(example)[solution.support[i] + 1].value;
  return sum;
}

}  // namespace anfe
