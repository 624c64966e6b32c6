#pragma once

#include "anfe/classify/examples.hpp"

// The heavy linear algebra, through BLAS and LAPACK. The work is cut into fixed tiles, each for one thread,
// so that no result depends on `jobs`.
namespace anfe {

/// Cuts `count` positions into tiles of `width`, of which the last may be narrower, and visits them on up to
/// `jobs` threads.
void for_each_tile(Eigen::Index count, Eigen::Index width, int jobs,
                   const std::function<void(Eigen::Index first, Eigen::Index width)>& visit);

/// `sums += factor * values`, in double precision.
void add_multiple(std::span<double> sums, double factor, const float* values);

/// At length 1, in double precision. A vector of zeros stays so.
Eigen::RowVectorXd unit_in_double(const Eigen::Ref<const Eigen::RowVectorXf>& vector);

/// The dot product of each row of `a` with each row of `b`.
Matrix row_products(const Eigen::Ref<const Matrix>& a, const Eigen::Ref<const Matrix>& b);

/// The same for a matrix with itself, in half the time.
Matrix gram_matrix(const Matrix& a, int jobs);

/// The dot product of each column of `a` with each, in the lower triangle. The rest is 0.
Eigen::MatrixXf column_products(const Matrix& a);

/// The eigenvectors of a symmetric matrix with the largest eigenvalues, as rows, the largest first.
Matrix leading_eigenvectors(Matrix symmetric, int count);

}  // namespace anfe
