#pragma once

#include "anfe/classify/examples.hpp"

// The heavy linear algebra, through BLAS and LAPACK. The work is cut into fixed tiles, each for one thread,
// so that no result depends on `jobs`.
namespace anfe {

/// The dot product of each row of `a` with each row of `b`.
Matrix row_products(const Matrix& a, const Matrix& b);

/// The same for a matrix with itself, in half the time.
Matrix gram_matrix(const Matrix& a, int jobs);

/// The eigenvectors of a symmetric matrix with the largest eigenvalues, as rows, the largest first.
Matrix leading_eigenvectors(Matrix symmetric, int count);

}  // namespace anfe
