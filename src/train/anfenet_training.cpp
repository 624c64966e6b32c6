#include "anfe/train/anfenet_training.hpp"

#include <fmt/ranges.h>

#include <future>
#include <set>

#include "anfe/base/digest.hpp"
#include "anfe/base/module.hpp"
#include "anfe/base/progress.hpp"
#include "anfe/base/random.hpp"
#include "anfe/dataset/column_choice.hpp"
#include "anfe/dataset/given_face.hpp"
#include "anfe/embed/description.hpp"
#include "anfe/face/finder.hpp"
#include "anfe/pipeline/embed_dataset.hpp"
#include "anfenet_start.hpp"
#include "checkpoint.hpp"
#include "epochs.hpp"
#include "training_faces.hpp"

namespace anfe {
namespace {

constexpr int validation_folds = 10;

/// The rate rises over this share of the steps, and then falls to zero.
constexpr double warm_up_share = 0.05;

struct AnfenetSchedule {
  int epochs;
  int batch_size;
  double learning_rate;
  int frozen_blocks;
  bool augment;

  explicit AnfenetSchedule(const Parameters& parameters)
      : epochs(parameters.integer("epochs", 5, 1, 100'000)),
        batch_size(parameters.integer("batch_size", 64, 1, 1024)),
        learning_rate(parameters.number("learning_rate", 0.002, 1e-9, 1)),
        frozen_blocks(parameters.integer("frozen_blocks", 2, 0, 100)),
        augment(parameters.flag("augment", true)) {
    parameters.check_names({"epochs", "batch_size", "learning_rate", "frozen_blocks", "augment"});
  }

  /// `done` is the share of all steps that has been taken.
  double rate_at(double done) const {
    return learning_rate * std::min(done / warm_up_share, (1 - done) / (1 - warm_up_share));
  }
};

/// Throws unless the entry is one that a training can start from.
bool starts_from_dlib(const CatalogueEntry& entry, const AnfenetOptions& options) {
  if (entry.architecture == "dlib-resnet") return true;
  if (entry.architecture != anfenet_name)
    throw UsageError("`start` takes anfenet, a fine-tuned copy of it, or dlib; {} is none of them",
                     entry.name);
  if (options.blocks != AnfenetOptions().blocks) throw UsageError("`blocks` needs `start` dlib");
  return false;
}

/// A face's share of an epoch falls with the square root of how many have its class and age band, so that
/// rare ones, such as old women, are seen more often.
std::vector<double> draws_an_epoch(const std::vector<Sample>& samples, const Rows& rows) {
  const auto group_of = [&](std::size_t row) {
    return std::pair(samples[row].label, samples[row].cell("age_band"));
  };
  std::map<std::pair<Label, std::string>, double> counts;
  for (const std::size_t row : rows) ++counts[group_of(row)];
  double total = 0;
  for (const auto& [group, count] : counts) total += std::sqrt(count);
  std::vector<double> draws;
  draws.reserve(rows.size());
  for (const std::size_t row : rows) draws.push_back(rows.size() / total / std::sqrt(counts[group_of(row)]));
  return draws;
}

/// Each row as often as `draws` says, rounded up or down by chance, in a random order.
Rows draw_epoch(const Rows& rows, const std::vector<double>& draws, std::mt19937_64& random) {
  Rows drawn;
  double owed = uniform(random, 0, 1);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    owed += draws[i];
    const auto times = static_cast<std::size_t>(owed);
    drawn.insert(drawn.end(), times, rows[i]);
    owed -= times;
  }
  shuffle(drawn, random());
  return drawn;
}

class Training {
 public:
  Training(const TrainingFaces& faces, Rows training, Rows validation, const AnfenetOptions& options)
      : faces_(faces),
        training_(std::move(training)),
        validation_(std::move(validation)),
        draws_(draws_an_epoch(faces.samples(), training_)),
        schedule_(options.parameters),
        seed_(options.seed) {}

  /// Gives the learning curve.
  std::vector<Epoch> run(AnfenetTrainer& trainer, Checkpoint checkpoint) const {
    History history;
    checkpoint.restore(trainer, history);
    Progress progress("epochs", schedule_.epochs);
    progress.advance(history.epochs.size());
    for (int done = std::ssize(history.epochs); done < schedule_.epochs; ++done) {
      const LossAndAccuracy learned = learn(trainer, done);
      history.epochs.push_back(epoch_record(done + 1, learned, validate(trainer)));
      checkpoint.save(trainer, history);
      progress.advance();
    }
    checkpoint.remove();
    return history.epochs;
  }

 private:
  LossAndAccuracy learn(AnfenetTrainer& trainer, int epoch) const {
    std::mt19937_64 random = generator_for(seed_, epoch);
    const std::vector<Rows> batches = batches_of(draw_epoch(training_, draws_, random), schedule_.batch_size);
    const auto prepare = [&](const Rows& rows) {
      const auto seed = schedule_.augment ? std::optional(random()) : std::nullopt;
      return std::async(std::launch::async, [this, &rows, seed] { return faces_.batch(rows, seed, true); });
    };
    LossAndAccuracy tally;
    std::future<FaceBatch> next = prepare(batches.front());
    for (std::size_t step = 0; step < batches.size(); ++step) {
      const FaceBatch batch = next.get();
      if (step + 1 < batches.size()) next = prepare(batches[step + 1]);
      const double done = (epoch + (step + 0.5) / batches.size()) / schedule_.epochs;
      add_answers(trainer.step(batch, schedule_.rate_at(done)), batches[step], tally);
    }
    return tally;
  }

  LossAndAccuracy validate(const AnfenetTrainer& trainer) const {
    LossAndAccuracy tally;
    for (const Rows& rows : batches_of(validation_, schedule_.batch_size))
      add_answers(trainer.score(faces_.batch(rows, std::nullopt, false)), rows, tally);
    return tally;
  }

  void add_answers(const std::vector<float>& log_odds, const Rows& rows, LossAndAccuracy& tally) const {
    for (std::size_t i = 0; i < rows.size(); ++i) tally.add(log_odds[i], faces_.samples()[rows[i]].label);
  }

  const TrainingFaces& faces_;
  Rows training_;
  Rows validation_;
  std::vector<double> draws_;
  AnfenetSchedule schedule_;
  std::uint64_t seed_;
};

/// Moves a tenth of the persons out of `rows`, and gives them.
Rows keep_aside(const TrainingFaces& faces, Rows& rows, std::uint64_t seed) {
  const std::vector<int> folds = faces.found().draw_folds(rows, validation_folds, seed);
  Rows kept, aside;
  for (std::size_t i = 0; i < rows.size(); ++i) (folds[i] == 0 ? aside : kept).push_back(rows[i]);
  rows = std::move(kept);
  return aside;
}

void require_both_classes(const TrainingFaces& faces, const Rows& rows, const std::string& source,
                          std::string_view purpose) {
  for (const Label label : both_labels) {
    if (std::ranges::none_of(rows, [&](std::size_t row) { return faces.samples()[row].label == label; }))
      throw Error("{}: no face of the class '{}' is left to {}", source, to_string(label), purpose);
  }
}

/// Named by all that decides the training, so that no other run ever resumes from it.
fs::path checkpoint_path(const fs::path& cache, const std::string& settings, const TrainingFaces& faces,
                         const Rows& training) {
  if (cache.empty()) return {};
  Sha256 hash;
  hash.add(
      fmt::format("{} {} {} {} {}", ANFE_VERSION, checkpoint_version, settings, faces.settings(), training));
  for (std::size_t row = 0; row < faces.samples().size(); ++row) {
    const Sample& sample = faces.samples()[row];
    hash.add(faces.digest_of(row) + to_string(sample.label) + sample.cell("age_band") +
             sample.cell(given_face_column));
  }
  return cache / "checkpoints" / (hash.finish().substr(0, 32) + ".checkpoint");
}

}  // namespace

void check_anfenet_parameters(const Parameters& parameters) { AnfenetSchedule{parameters}; }

TrainedAnfenet train_anfenet(const std::vector<fs::path>& datasets, const DatasetOptions& dataset_options,
                             PipelineOptions pipeline, const AnfenetOptions& options) {
  require_one_face(pipeline);
  if (pipeline.detectors.empty()) pipeline.detectors = {"yunet"};  // whose landmarks it was trained on
  const WeightsStore store(pipeline.weights);
  if (pipeline.embedders)
    throw UsageError("anfenet is an embedder itself; `teacher` names those that it learns from");
  const CatalogueEntry& entry = store.entry(anfenet_name);
  const EmbedderOptions run{pipeline.alignment.value_or(Alignment::own), least_located(pipeline.detectors)};
  const NetworkDescription description(entry, run);
  const Crop by_box = NetworkDescription(entry, {run.alignment, std::max(run.located, Locates::box)}).crop;
  const bool from_dlib = starts_from_dlib(store.entry(options.start), options);
  const WeightsFile start = store.fetch(store.entry(options.start));
  AnfenetSetup setup{
      .network = from_dlib ? shorten(load_weights(start.path, read_dlib_resnet), options.blocks, options.seed)
                           : load_weights(start.path, read_anfenet),
      .frozen_blocks = static_cast<std::size_t>(AnfenetSchedule(options.parameters).frozen_blocks),
      .pixels = description.pixels,
      .precision = pipeline.precision,
      .jobs = pipeline.jobs};
  if (setup.frozen_blocks >= setup.network.blocks.size())
    throw UsageError("`frozen_blocks` must be less than the network's {}", setup.network.blocks.size());

  const std::vector<DatasetOptions> own = options_for_each({datasets, options.validation}, dataset_options);
  const Dataset dataset = load_dataset(datasets, own[0]);
  require_both_labels(dataset.samples, describe(datasets));
  const Dataset held_out =
      options.validation.empty() ? Dataset() : load_dataset(options.validation, for_another_dataset(own[1]));
  pipeline.embedders = options.teachers;
  TrainingFaces faces({description.crop, by_box}, pipeline);
  Rows training = faces.add(dataset.samples, true);
  const Rows validation = options.validation.empty() ? keep_aside(faces, training, options.seed)
                                                     : faces.add(held_out.samples, false);
  require_both_classes(faces, training, describe(datasets), "learn from");
  require_both_classes(faces, validation,
                       describe(options.validation.empty() ? datasets : options.validation), "validate on");

  for (const std::size_t width : faces.teacher_widths())
    setup.teacher_layers.push_back(new_projection(setup.network.embedding.after(), width, options.seed));
  std::unique_ptr<AnfenetTrainer> trainer;
  module_function<decltype(anfe_make_anfenet_trainer)>("libanfe_torch.so", "anfe_make_anfenet_trainer")(
      setup, trainer);

  const std::string settings = fmt::format("{} {} {} {}", description.fingerprint(start, run), options.blocks,
                                           to_string(options.parameters), options.seed);
  const Checkpoint checkpoint(checkpoint_path(pipeline.cache_folder(), settings, faces, training));
  const std::vector<Epoch> epochs = Training(faces, training, validation, options).run(*trainer, checkpoint);

  TrainedAnfenet trained{trainer->network(),
                         {.curve = LearningCurve{.device = trainer->device(), .epochs = epochs},
                          .start = StartingWeights{start.sha256, start.substitute}}};
  std::set<std::string> seen(setup.network.training_images.begin(), setup.network.training_images.end());
  for (const std::size_t row : training) seen.insert(faces.digest_of(row));
  trained.network.training_images.assign(seen.begin(), seen.end());
  return trained;
}

}  // namespace anfe
