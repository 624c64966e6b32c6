#include "training.hpp"

#include <cmath>

#include "anfe/base/digest.hpp"
#include "anfe/base/module.hpp"
#include "anfe/base/random.hpp"
#include "checkpoint.hpp"
#include "epochs.hpp"

namespace anfe {
namespace {

std::unique_ptr<Trainer> make_trainer(const TrainerSetup& setup) {
  std::unique_ptr<Trainer> trainer;
  module_function<decltype(anfe_make_trainer)>("libanfe_torch.so", "anfe_make_trainer")(setup, trainer);
  return trainer;
}

template <typename T>
std::string_view bytes_of(const T* values, std::size_t count) {
  return {reinterpret_cast<const char*>(values), count * sizeof(T)};
}

/// Named by all that decides the training, so that no other run ever resumes from it.
fs::path checkpoint_path(const TrainerSetup& setup, const Examples& examples, const FitOptions& options) {
  if (options.checkpoints.empty()) return {};
  Sha256 hash;
  hash.add(fmt::format("{} {} {} {} {}", ANFE_VERSION, checkpoint_version, to_string(options.parameters),
                       options.seed, setup.frozen));
  hash.add(bytes_of(examples.labels.data(), examples.labels.size()));
  hash.add(bytes_of(examples.folds.data(), examples.folds.size()));
  for (const Layer& layer : setup.layers)
    hash.add(bytes_of(layer.weights.values.data(), layer.weights.values.size()));
  examples.vectors.for_each_block(
      [&](const Matrix& block, std::size_t /*first*/) { hash.add(bytes_of(block.data(), block.size())); });
  return options.checkpoints / (hash.finish().substr(0, 32) + ".checkpoint");
}

void add_answers(std::span<const float> log_odds, const Rows& rows, const Examples& examples,
                 LossAndAccuracy& tally) {
  for (std::size_t i = 0; i < rows.size(); ++i) tally.add(log_odds[i], examples.labels[rows[i]]);
}

LossAndAccuracy run_epoch(Trainer& trainer, const Schedule& schedule, const Examples& examples, Rows order,
                          const Feed& feed, std::uint64_t seed, std::size_t epoch) {
  std::mt19937_64 random = generator_for(seed, epoch);
  shuffle(order, random());
  std::size_t steps = epoch * ((order.size() + schedule.batch_size - 1) / schedule.batch_size);
  LossAndAccuracy tally;
  for (const Rows& batch : batches_of(order, schedule.batch_size)) {
    std::vector<float> targets;
    for (const std::size_t i : batch) targets.push_back(examples.labels[i] == Label::female ? 1 : 0);
    const std::uint64_t augmentation = random();
    const Inputs inputs = [&](std::size_t first, std::size_t count) {
      return feed(slice(batch, first, count), augmentation + first);
    };
    const double rate = schedule.learning_rate / (1 + schedule.decay * steps++);
    add_answers(trainer.step(inputs, targets, rate, random()), batch, examples, tally);
  }
  return tally;
}

}  // namespace

Schedule Schedule::changed_by(const Parameters& parameters, std::vector<std::string> others) const {
  others.insert(others.begin(), {"epochs", "patience", "batch_size", "learning_rate", "decay"});
  parameters.check_names(others);
  return {
      parameters.integer("epochs", epochs, 1, 100'000), parameters.integer("patience", patience, 1, 100'000),
      parameters.integer("batch_size", batch_size, 1, 1024),
      parameters.number("learning_rate", learning_rate, 1e-9, 1), parameters.number("decay", decay, 0, 1)};
}

Layer new_layer(Layer::Kind kind, std::int64_t before, std::int64_t after, std::uint64_t seed) {
  const bool convolves = kind == Layer::Kind::convolution;
  const std::int64_t taps = convolves ? 9 : 1;
  Tensor weights{convolves ? Shape{after, before, 3, 3} : Shape{after, before},
                 std::vector<float>(after * before * taps)};
  const double limit = std::sqrt(6.0 / ((before + after) * taps));
  std::seed_seq by_shape{seed, seed >> 32, std::uint64_t(before), std::uint64_t(after)};
  std::mt19937_64 random(by_shape);
  for (float& weight : weights.values) weight = uniform(random, -limit, limit);
  return {kind, std::move(weights), {{after}, std::vector<float>(after)}};
}

Fitted train_network(const TrainerSetup& setup, const Schedule& schedule, const Examples& examples,
                     const Feed& feed, const FitOptions& options, const Finish& finish) {
  const Rows training = examples.outside_fold(0), validation = examples.in_fold(0);
  if (!examples.subset(training).has_both_labels() || !examples.subset(validation).has_both_labels())
    throw Error(
        "a network needs at least two persons of each class: one to learn from, and one to validate on");
  const std::unique_ptr<Trainer> trainer = make_trainer(setup);
  Checkpoint checkpoint(checkpoint_path(setup, examples, options));
  History history;
  checkpoint.restore(*trainer, history);
  const double earlier_seconds = history.seconds;

  const Stopwatch watch;
  Progress progress("epochs", schedule.epochs);
  progress.advance(history.epochs.size());
  const auto last_epoch = [&] {
    return std::min<std::size_t>(schedule.epochs, history.best_epoch + schedule.patience);
  };
  for (std::size_t done = history.epochs.size(); done < last_epoch(); ++done) {
    const LossAndAccuracy learned =
        run_epoch(*trainer, schedule, examples, training, feed, options.seed, done);
    std::vector<float> scores =
        trainer->score([&](std::size_t first,
                           std::size_t count) { return feed(slice(validation, first, count), std::nullopt); },
                       validation.size());
    LossAndAccuracy validated;
    add_answers(scores, validation, examples, validated);
    history.epochs.push_back(epoch_record(done + 1, learned, validated));
    if (done == 0 || validated.loss() < history.epochs[history.best_epoch - 1].validation_loss) {
      trainer->mark_best();
      history.best_epoch = done + 1;
      history.best_scores = std::move(scores);
    }
    history.seconds = earlier_seconds + watch.seconds();
    checkpoint.save(*trainer, history);
    progress.advance();
  }

  Fitted fitted{finish(trainer->best()),
                Eigen::VectorXd::Constant(examples.labels.size(), NAN),
                {.curve = LearningCurve{trainer->device(), history.best_epoch, history.epochs}},
                earlier_seconds};
  for (std::size_t i = 0; i < validation.size(); ++i) fitted.held_out[validation[i]] = history.best_scores[i];
  checkpoint.remove();
  return fitted;
}

}  // namespace anfe
