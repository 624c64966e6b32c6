#include "anfe/model/embedding_map.hpp"

#include "anfe/base/numbers.hpp"
#include "anfe/classify/mean.hpp"

namespace anfe {
namespace {

/// The second axis is found from no more faces than this, by this many rounds of power iteration.
constexpr std::size_t max_faces_for_axis = 1000;
constexpr int rounds = 30;

/// The first principal component of what is left of the faces without `first_axis`.
Eigen::VectorXf widest_direction_across(const Eigen::VectorXf& first_axis, const Vectors& faces) {
  Vectors some{faces.matrices};
  const std::size_t count = std::min(faces.size(), max_faces_for_axis);
  for (std::size_t i = 0; i < count; ++i) some.rows.push_back(faces.rows[i * faces.size() / count]);
  Matrix rest = unit_rows(some.gather(0, count));
  rest.rowwise() -= rest.colwise().mean().eval();
  rest -= (rest * first_axis).eval() * first_axis.transpose();
  Eigen::VectorXf direction = rest.row(0);
  for (int round = 0; round < rounds; ++round)
    direction = (rest.transpose() * (rest * direction)).normalized();
  return direction;
}

}  // namespace

std::optional<EmbeddingMap> map_embeddings(const MethodSet& methods, const Method& method,
                                           const Matrices& matrices, const Rows& rows) {
  const Ensemble* ensemble = methods.find_ensemble(method);
  const Head* head = methods.find_head(
      {ensemble ? ensemble->members.front().embedder : method.embedder, papers_rule, method.size});
  const auto* nearest_mean = head ? dynamic_cast<const NearestMean*>(head->classifier.get()) : nullptr;
  if (!nearest_mean) return std::nullopt;

  const Vectors faces = select_vectors(matrices, head->method.embedder, rows);
  const PerLabel<Eigen::RowVectorXf> averages{nearest_mean->averages().female.normalized(),
                                              nearest_mean->averages().male.normalized()};
  const Eigen::VectorXf first_axis = (averages.female - averages.male).normalized();
  const Eigen::VectorXf second_axis = widest_direction_across(first_axis, faces);
  const auto place = [&](const Eigen::RowVectorXf& unit) {
    return MapPoint{rounded(unit.dot(first_axis), 4), rounded(unit.dot(second_axis), 4)};
  };

  EmbeddingMap map{head->method, {place(averages.female), place(averages.male)}};
  map.faces.resize(faces.matrices.front()->rows());
  faces.for_each_block([&](const Matrix& block, std::size_t first) {
    const Matrix units = unit_rows(block);
    for (Eigen::Index i = 0; i < units.rows(); ++i) map.faces[rows[first + i]] = place(units.row(i));
  });
  return map;
}

}  // namespace anfe
