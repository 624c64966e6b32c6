// The fusion paper's head: three dense layers, with dropout between them.
#include "anfe/classify/preparation.hpp"
#include "anfe/train/networks.hpp"
#include "trained.hpp"
#include "training.hpp"

namespace anfe {
namespace {

struct DenseOptions {
  Schedule schedule{.epochs = 2000, .patience = 20, .batch_size = 128, .learning_rate = 1e-3, .decay = 0};
  PreparationOptions preparation;
  int units;  ///< of the first layer; the second has half as many

  explicit DenseOptions(const Parameters& parameters) {
    schedule = schedule.changed_by(parameters, {"units", "scale", "pca", "pool"});
    preparation = PreparationOptions::read(parameters, Scaling::standard);
    units = parameters.integer("units", 128, 2, 4096);
  }
};

class Dense : public Classifier {
 public:
  Dense(Preparation preparation, Layers layers)
      : preparation_(std::move(preparation)), layers_(std::move(layers), {1, preparation_.width_after()}) {}

  Eigen::Index width() const override { return preparation_.width_before(); }

  Eigen::VectorXd score(const Matrix& vectors) const override {
    const Matrix prepared = preparation_.apply(vectors);
    Eigen::VectorXd scores(vectors.rows());
    for (Eigen::Index i = 0; i < vectors.rows(); ++i)
      scores[i] = layers_.score(tensor_of(prepared.row(i), {1, prepared.cols()}));
    return scores;
  }

  Json to_json() const override {
    return {{"preparation", preparation_.to_json()}, {"layers", layers_.to_json()}};
  }

 private:
  Preparation preparation_;
  TrainedLayers layers_;
};

Fitted fit_dense(const Examples& examples, const FitOptions& options) {
  using enum Layer::Kind;
  const DenseOptions settings(options.parameters);
  Matrix prepared;
  const Preparation preparation(examples.vectors, settings.preparation, options.jobs, prepared);
  const int units = settings.units;
  const TrainerSetup setup{.layers = {new_layer(dense, prepared.cols(), units, options.seed),
                                      {dropout},
                                      new_layer(dense, units, units / 2, options.seed),
                                      {dropout},
                                      new_layer(output, units / 2, 1, options.seed)},
                           .shard = 128,
                           .jobs = options.jobs};
  const Feed feed = [&](const Rows& rows, std::optional<std::uint64_t> /*seed*/) {
    return tensor_of(Vectors{{&prepared}, rows}.gather(0, rows.size()), {std::ssize(rows), prepared.cols()});
  };
  return train_network(setup, settings.schedule, examples, feed, options, [&](Layers layers) {
    return std::make_shared<Dense>(preparation, std::move(layers));
  });
}

std::shared_ptr<const Classifier> dense_from_json(const Json& json) {
  const Preparation preparation(json.at("preparation"));
  return std::make_shared<Dense>(preparation,
                                 layers_from_json(json.at("layers"), {1, preparation.width_after()}));
}

}  // namespace

ClassifierKind dense_kind() {
  return {"dense", fit_dense, dense_from_json,
          [](const Parameters& parameters) { DenseOptions{parameters}; }};
}

}  // namespace anfe
