#include "anfe/curate/clean.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "anfe/base/notes.hpp"
#include "anfe/curate/doubt.hpp"
#include "anfe/curate/rejections.hpp"
#include "anfe/dataset/age.hpp"
#include "anfe/dataset/given_face.hpp"
#include "anfe/pipeline/embed_dataset.hpp"
#include "anfe/pipeline/hashing.hpp"

namespace anfe {
namespace {

/// Each status other than `ok` has the reason of the same name.
Reason reason_for(Status status) { return named(reason_names, to_string(status), "reason").value; }

/// Each step sees the samples that the earlier ones kept.
class Cleaner {
 public:
  Cleaner(std::vector<Sample> samples, PipelineOptions pipeline, const CleanOptions& options)
      : samples_(std::move(samples)), pipeline_(std::move(pipeline)), options_(options) {}

  Selection run() {
    for (Sample& sample : samples_) forget_earlier_run(sample);
    set_aside_by_age_and_review();
    files_ = hash_files(samples_, pipeline_);
    const std::vector<Rows> pictures = find_copies(files_).sets();
    for (const Rows& copies : pictures) set_aside_copies_of_minors(copies);

    const Rows examined = kept_among(all_rows(samples_.size()));
    const EmbeddedDataset embedded = embed(examined);
    for (std::size_t i = 0; i < examined.size(); ++i) record_face(examined[i], embedded.outcomes[i]);
    for (const Rows& copies : pictures) {
      for (const Rows& of_one_face : by_face(copies)) keep_best(of_one_face);
    }
    record_doubts(examined, embedded);

    Selection selection;
    for (Sample& sample : samples_)
      (is_kept(sample) ? selection.kept : selection.aside).push_back(std::move(sample));
    return selection;
  }

 private:
  static bool is_kept(const Sample& sample) { return !is_set_aside(sample); }

  /// A minor stays aside, since the row that gave the evidence may not be in this run.
  static void forget_earlier_run(Sample& sample) {
    if (!has_reason(sample, Reason::minor)) bring_back(sample);
    set_face_box(sample, std::nullopt);
    set_p_female(sample, std::nullopt);
    set_flag(sample, Flag::wrong_label, false);
  }

  Rows kept_among(Rows rows) const {
    std::erase_if(rows, [&](std::size_t row) { return !is_kept(samples_[row]); });
    return rows;
  }

  void set_aside_by_age_and_review() {
    const std::vector<std::string> evidence = find_minors(samples_, date_today());
    set_aside_rejected(samples_);
    for (std::size_t row = 0; row < samples_.size(); ++row) {
      if (!evidence[row].empty()) set_aside(samples_[row], Reason::minor, evidence[row]);
    }
  }

  void set_aside_copies_of_minors(const Rows& copies) {
    const auto minor = std::ranges::find_if(
        copies, [&](std::size_t row) { return has_reason(samples_[row], Reason::minor); });
    if (minor == copies.end()) return;
    for (const std::size_t row : kept_among(copies)) {
      set_aside(samples_[row], Reason::minor, "a copy of a minor's picture");
      set_duplicate_of(samples_[row], samples_[*minor]);
    }
  }

  /// Without labels to check, no embedder is needed.
  EmbeddedDataset embed(const Rows& rows) {
    Dataset chosen{samples_at(samples_, rows)};
    if (!can_predict(count_labels(chosen.samples))) pipeline_.embedders.emplace();
    const DatasetSettings settings = dataset_settings({}, {}, chosen.samples, pipeline_);
    return embed_dataset(std::move(chosen), settings, pipeline_);
  }

  void record_face(std::size_t row, const Outcome& outcome) {
    Sample& sample = samples_[row];
    if (!outcome.ok())
      return set_aside(sample, reason_for(outcome.detection.status), outcome.detection.reason);
    const cv::Rect box = outcome.detection.faces.front().box;
    set_face_box(sample, FaceBox{box.x, box.y, box.width, box.height});
    if (pipeline_.faces == FaceSelection::central) sample.subject_in_centre = true;
  }

  /// The box of a row's face, in units that do not change when its picture is resized. Empty if it has none.
  cv::Rect2f scale_free_box(std::size_t row) const {
    const std::optional<FaceBox> box = face_box_of(samples_[row]);
    if (!box || !files_[row].picture) return {};
    const auto [left, top, width, height] = *box;
    const double scale = 1 / std::sqrt(files_[row].picture->pixels);
    return apply(scaling(scale, scale), cv::Rect2f(left, top, width, height));
  }

  bool show_one_face(std::size_t a, std::size_t b) const {
    if (!has_given_face(samples_[a]) && !has_given_face(samples_[b])) return true;
    const cv::Rect2f first = scale_free_box(a), second = scale_free_box(b);
    return 2 * (first & second).area() > std::max(first.area(), second.area());
  }

  /// A manifest may give several faces of one picture, and they are no copies of each other.
  std::vector<Rows> by_face(const Rows& copies) const {
    std::vector<Rows> faces;
    for (const std::size_t row : copies) {
      const auto same =
          std::ranges::find_if(faces, [&](const Rows& face) { return show_one_face(face[0], row); });
      (same == faces.end() ? faces.emplace_back() : *same).push_back(row);
    }
    return faces;
  }

  /// What is known about a copy counts for more than its size. Of equals, the first is kept.
  void keep_best(const Rows& copies) {
    const Rows usable = kept_among(copies);
    if (usable.empty()) return;
    const std::size_t best = std::ranges::max(usable, {}, [&](std::size_t row) {
      const Sample& sample = samples_[row];
      return std::tuple(is_confirmed(sample), sample.label != Label::unknown, !sample.person.empty(),
                        files_[row].picture.value_or(HashedPicture()).pixels, files_[row].bytes);
    });
    for (const std::size_t row : usable) {
      if (row == best) continue;
      set_aside(samples_[row],
                files_[row].digest == files_[best].digest ? Reason::duplicate : Reason::near_duplicate);
      set_duplicate_of(samples_[row], samples_[best]);
    }

    const auto has_label = [&](Label label) {
      return std::ranges::any_of(copies, [&](std::size_t row) { return samples_[row].label == label; });
    };
    if (!std::ranges::all_of(both_labels, has_label)) return;
    for (const std::size_t row : copies)
      set_flag(samples_[row], Flag::copies_disagree, !is_confirmed(samples_[row]));
  }

  /// `examined` gives the row of each of `embedded`'s samples.
  void record_doubts(const Rows& examined, const EmbeddedDataset& embedded) {
    Rows positions = all_rows(examined.size());
    std::erase_if(positions, [&](std::size_t i) { return !is_kept(samples_[examined[i]]); });
    const auto predictions = predict_out_of_fold(embedded, positions, options_.seed, pipeline_.jobs);
    if (predictions.empty())
      note("no label was checked: that takes {} labelled faces a class", min_faces_for_doubt);
    for (const auto& [position, p_female] : predictions) {
      Sample& sample = samples_[examined[position]];
      set_p_female(sample, p_female);
      set_flag(sample, Flag::wrong_label, doubt_of(sample) > options_.max_doubt && !is_confirmed(sample));
    }
  }

  std::vector<Sample> samples_;
  PipelineOptions pipeline_;
  CleanOptions options_;
  std::vector<HashedFile> files_;
};

}  // namespace

Selection clean_dataset(Dataset dataset, PipelineOptions pipeline, const CleanOptions& options) {
  Selection selection = Cleaner(std::move(dataset.samples), std::move(pipeline), options).run();
  selection.omitted = dataset.omitted;
  return selection;
}

}  // namespace anfe
