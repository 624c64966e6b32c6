#include "anfe/classify/preparation.hpp"

#include <limits>

#include "anfe/base/json_fields.hpp"
#include "anfe/base/names.hpp"
#include "anfe/classify/arrays.hpp"
#include "blas.hpp"

namespace anfe {
namespace {

constexpr Named<Scaling> scaling_names[] = {
    {"range", Scaling::range}, {"standard", Scaling::standard}, {"none", Scaling::none}};

constexpr int max_width = 1'000'000'000;

/// The smaller of the Gram and covariance matrices is decomposed; they lead to the same components.
Matrix principal_components(const Matrix& centred, int count, int jobs) {
  if (count >= centred.rows() || count > centred.cols()) {
    throw Error("'pca' asks for {} components, but there are only {} training vectors of {} values", count,
                centred.rows(), centred.cols());
  }
  const Matrix columns = centred.transpose();
  if (centred.rows() >= centred.cols()) return leading_eigenvectors(gram_matrix(columns, jobs), count);
  return unit_rows(row_products(leading_eigenvectors(gram_matrix(centred, jobs), count), columns));
}

}  // namespace

PreparationOptions PreparationOptions::read(const Parameters& parameters, Scaling default_scale) {
  const std::string scale = parameters.text("scale", name_in(scaling_names, default_scale));
  return {named(scaling_names, scale, "scale").value, parameters.integer("pca", 0, 0, 10'000),
          parameters.integer("pool", 1, 1, 1'000'000)};
}

Scaler::Scaler(const Matrix& vectors, Scaling scaling) : table_(int{row_count}, vectors.cols()) {
  Eigen::RowVectorXd sums = Eigen::RowVectorXd::Zero(vectors.cols()), squares = sums;
  table_.row(lowest) = table_.row(highest) = vectors.row(0);
  for (const auto& row : vectors.rowwise()) {
    sums += row.cast<double>();
    table_.row(lowest) = table_.row(lowest).cwiseMin(row);
    table_.row(highest) = table_.row(highest).cwiseMax(row);
  }
  table_.row(mean) = (sums / vectors.rows()).cast<float>();

  Eigen::RowVectorXf spread = Eigen::RowVectorXf::Ones(vectors.cols());
  if (scaling == Scaling::standard) {
    for (const auto& row : vectors.rowwise()) squares += (row - table_.row(mean)).cast<double>().cwiseAbs2();
    spread = (squares / vectors.rows()).cwiseSqrt().cast<float>();
  }
  if (scaling == Scaling::range) {
    spread = table_.row(highest) - table_.row(lowest);
  } else {
    table_.row(lowest).setConstant(std::numeric_limits<float>::lowest());
    table_.row(highest).setConstant(std::numeric_limits<float>::max());
  }
  table_.row(factor) = spread.unaryExpr([](float size) { return size > 1e-12F ? 1 / size : 1.0F; });
}

Scaler::Scaler(const Json& json, Eigen::Index width) : table_(matrix_from_json(json, row_count, width)) {}

void Scaler::apply(Matrix& vectors) const {
  for (auto row : vectors.rowwise()) {
    row = (row.cwiseMax(table_.row(lowest)).cwiseMin(table_.row(highest)) - table_.row(mean))
              .cwiseProduct(table_.row(factor));
  }
}

Json Scaler::to_json() const { return matrix_to_json(table_); }

Preparation::Preparation(const Vectors& vectors, const PreparationOptions& options, int jobs,
                         Matrix& prepared)
    : width_(vectors.width()),
      pooled_width_(options.pool > 1 ? vectors.matrices.back()->cols() : 0),
      pool_(options.pool) {
  if (options.pca > 0) {
    Matrix first = Vectors{{vectors.matrices.front()}, vectors.rows}.gather(0, vectors.size());
    before_pca_ = Scaler(first, Scaling::standard);
    before_pca_.apply(first);
    components_ = principal_components(first, options.pca, jobs);
  }
  check_parts();
  prepared.resize(vectors.size(), width_after());
  vectors.for_each_block([&](const Matrix& block, std::size_t first) {
    prepared.middleRows(first, block.rows()) = reduce(block);
  });
  scaler_ = Scaler(prepared, options.scale);
  scaler_.apply(prepared);
}

Preparation::Preparation(const Json& json)
    : width_(integer_at(json, "width", 0, 1, max_width)),
      pooled_width_(integer_at(json, "pooled_width", 0, 0, max_width)),
      pool_(integer_at(json, "pool", 1, 1, max_width)) {
  if (json.contains("components")) {
    components_ = matrix_from_json(json["components"]);
    before_pca_ = Scaler(json.at("before_pca"), components_.cols());
  }
  check_parts();
  scaler_ = Scaler(json.at("scaler"), width_after());
}

void Preparation::check_parts() const {
  if (pooled_width_ % pool_ != 0)
    throw Error("'pool' is {}, which does not divide the last embedder's {} values", pool_, pooled_width_);
  if (components_.cols() + pooled_width_ > width_)
    throw Error("'pca' and 'pool' cannot apply to the same embedder");
}

Eigen::Index Preparation::width_after() const {
  return components_.rows() + (width_ - components_.cols() - pooled_width_) + pooled_width_ / pool_;
}

Matrix Preparation::reduce(const Matrix& vectors) const {
  Matrix reduced(vectors.rows(), width_after());
  if (components_.size() > 0) {
    Matrix first = vectors.leftCols(components_.cols());
    before_pca_.apply(first);
    reduced.leftCols(components_.rows()) = row_products(first, components_);
  }
  const Eigen::Index kept = width_ - components_.cols() - pooled_width_, means = pooled_width_ / pool_;
  reduced.middleCols(components_.rows(), kept) = vectors.middleCols(components_.cols(), kept);
  for (Eigen::Index i = 0; means > 0 && i < vectors.rows(); ++i)
    reduced.row(i).tail(means) =
        Matrix::Map(&vectors(i, width_ - pooled_width_), means, pool_).rowwise().mean();
  return reduced;
}

Matrix Preparation::apply(const Matrix& vectors) const {
  Matrix prepared = reduce(vectors);
  scaler_.apply(prepared);
  return prepared;
}

Json Preparation::to_json() const {
  Json json = {
      {"width", width_}, {"pooled_width", pooled_width_}, {"pool", pool_}, {"scaler", scaler_.to_json()}};
  if (components_.size() > 0)
    json.update({{"components", matrix_to_json(components_)}, {"before_pca", before_pca_.to_json()}});
  return json;
}

}  // namespace anfe
