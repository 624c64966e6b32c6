#include "blas.hpp"

#include <dlfcn.h>

#include "anfe/base/error.hpp"
#include "anfe/base/parallel.hpp"

// conda-forge's BLAS and LAPACK come without headers.
extern "C" {
void cblas_sgemm(int layout, int turn_a, int turn_b, int rows, int columns, int depth, float alpha,
                 const float* a, int a_stride, const float* b, int b_stride, float beta, float* c,
                 int c_stride);
// NOLINTNEXTLINE(readability-identifier-naming)
int LAPACKE_ssyevr(int layout, char job, char range, char triangle, int side, float* matrix, int stride,
                   float lowest, float highest, int first, int last, float tolerance, int* found,
                   float* values, float* vectors, int vectors_stride, int* support);
}

namespace anfe {
namespace {

constexpr int row_major = 101, as_it_is = 111, transposed = 112;
constexpr Eigen::Index tile_side = 384;

/// BLAS has no standard way to say this.
void use_this_thread_only() {
  for (const char* name : {"MKL_Set_Num_Threads_Local", "openblas_set_num_threads"}) {
    if (void* const set_threads = dlsym(RTLD_DEFAULT, name)) reinterpret_cast<int (*)(int)>(set_threads)(1);
  }
}

void multiply(const Eigen::Ref<const Matrix>& a, const Eigen::Ref<const Matrix>& b,
              Eigen::Ref<Matrix> products) {
  use_this_thread_only();
  cblas_sgemm(row_major, as_it_is, transposed, a.rows(), b.rows(), a.cols(), 1, a.data(), a.outerStride(),
              b.data(), b.outerStride(), 0, products.data(), products.outerStride());
}

}  // namespace

Matrix row_products(const Matrix& a, const Matrix& b) {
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

Matrix leading_eigenvectors(Matrix symmetric, int count) {
  use_this_thread_only();
  const int side = symmetric.rows();
  Matrix columns(side, count);
  std::vector<float> values(side);
  std::vector<int> support(2 * side);
  int found = 0;
  const int status =
      LAPACKE_ssyevr(row_major, 'V', 'I', 'L', side, symmetric.data(), side, 0, 0, side - count + 1, side, 0,
                     &found, values.data(), columns.data(), count, support.data());
  if (status != 0 || found != count) throw Error("LAPACK found no principal components (status {})", status);
  return columns.rowwise().reverse().transpose();
}

}  // namespace anfe
