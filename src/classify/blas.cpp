#include "blas.hpp"

#include <mkl_cblas.h>
#include <mkl_lapacke.h>
#include <mkl_service.h>

#include <algorithm>

#include "anfe/base/error.hpp"
#include "anfe/base/parallel.hpp"

namespace anfe {
namespace {

constexpr Eigen::Index tile_side = 384;

/// While this exists, MKL does the calling thread's work on that thread alone. Other threads are unaffected.
class OnThisThreadOnly {
 public:
  OnThisThreadOnly() = default;
  OnThisThreadOnly(const OnThisThreadOnly&) = delete;
  OnThisThreadOnly& operator=(const OnThisThreadOnly&) = delete;
  ~OnThisThreadOnly() { mkl_set_num_threads_local(callers_threads_); }

 private:
  int callers_threads_ = mkl_set_num_threads_local(1);
};

void multiply(const Eigen::Ref<const Matrix>& a, const Eigen::Ref<const Matrix>& b,
              Eigen::Ref<Matrix> products) {
  const OnThisThreadOnly one_thread;
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, a.rows(), b.rows(), a.cols(), 1, a.data(),
              a.outerStride(), b.data(), b.outerStride(), 0, products.data(), products.outerStride());
}

}  // namespace

void for_each_tile(Eigen::Index count, Eigen::Index width, int jobs,
                   const std::function<void(Eigen::Index, Eigen::Index)>& visit) {
  parallel_for((count + width - 1) / width, jobs, [&](std::size_t tile) {
    const Eigen::Index first = tile * width;
    visit(first, std::min(width, count - first));
  });
}

// In these two, a plain loop converts the floats several times as fast as Eigen's `cast` does.

void add_multiple(std::span<double> sums, double factor, const float* values) {
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += factor * values[i];
}

Eigen::RowVectorXd unit_in_double(const Eigen::Ref<const Eigen::RowVectorXf>& vector) {
  Eigen::RowVectorXd unit(vector.size());
  std::copy_n(vector.data(), vector.size(), unit.data());
  unit.normalize();
  return unit;
}

Matrix row_products(const Eigen::Ref<const Matrix>& a, const Eigen::Ref<const Matrix>& b) {
  Matrix products(a.rows(), b.rows());
  multiply(a, b, products);
  return products;
}

Matrix gram_matrix(const Matrix& a, int jobs) {
  const Eigen::Index count = a.rows(), tiles = (count + tile_side - 1) / tile_side;
  Matrix gram(count, count);
  parallel_for(tiles * tiles, jobs, [&](std::size_t tile) {
    const Eigen::Index top = tile / tiles * tile_side, left = tile % tiles * tile_side;
    if (left > top) return;
    const Eigen::Index height = std::min(tile_side, count - top), width = std::min(tile_side, count - left);
    multiply(a.middleRows(top, height), a.middleRows(left, width), gram.block(top, left, height, width));
  });
  gram.triangularView<Eigen::StrictlyUpper>() = gram.transpose();
  return gram;
}

Eigen::MatrixXf column_products(const Matrix& a) {
  const OnThisThreadOnly one_thread;
  Eigen::MatrixXf products = Eigen::MatrixXf::Zero(a.cols(), a.cols());
  // Read in column order, `a` is its own transpose.
  cblas_ssyrk(CblasColMajor, CblasLower, CblasNoTrans, a.cols(), a.rows(), 1, a.data(), a.cols(), 0,
              products.data(), products.rows());
  return products;
}

Matrix leading_eigenvectors(Matrix symmetric, int count) {
  const OnThisThreadOnly one_thread;
  const int side = symmetric.rows();
  Matrix columns(side, count);
  std::vector<float> values(side);
  std::vector<int> support(2 * side);
  int found = 0;
  // Values and vectors ('V'), chosen by index ('I'), from the lower triangle ('L'). Indices ascend from 1.
  const int first = side - count + 1, last = side;
  const int status =
      LAPACKE_ssyevr(LAPACK_ROW_MAJOR, 'V', 'I', 'L', side, symmetric.data(), side, 0, 0, first, last, 0,
                     &found, values.data(), columns.data(), count, support.data());
  if (status != 0 || found != count) throw Error("LAPACK found no principal components (status {})", status);
  return columns.rowwise().reverse().transpose();
}

}  // namespace anfe
