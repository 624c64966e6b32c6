#include "training_faces.hpp"

#include <opencv2/core.hpp>

#include "anfe/base/notes.hpp"
#include "anfe/pipeline/given.hpp"
#include "anfe/pipeline/pipeline.hpp"

namespace anfe {
namespace {

/// Each teacher's vector for the image's face, at length 1, one after the other.
std::vector<float> joined_unit_vectors(const ProcessedImage& processed) {
  std::vector<float> joined;
  for (const std::vector<Embedding>& of_teacher : processed.embeddings) {
    Embedding unit;
    cv::normalize(of_teacher.front(), unit);
    joined.insert(joined.end(), unit.begin(), unit.end());
  }
  return joined;
}

cv::Mat as_row(const std::vector<float>& values) { return cv::Mat(values).reshape(1, 1); }

}  // namespace

TrainingFaces::TrainingFaces(const Crops& crops, const PipelineOptions& pipeline)
    : crops_(crops), pipeline_(pipeline), store_(pipeline.cache_folder()) {}

Rows TrainingFaces::add(const std::vector<Sample>& samples, bool taught) {
  PipelineOptions options = pipeline_;
  options.hash_pictures = true;  // so that copies stay on one side of the validation
  if (!taught) options.embedders->clear();
  Pipeline pipeline(options);
  settings_ += to_string(pipeline.settings());
  for (const EmbedderIdentity& teacher : pipeline.embedders()) settings_ += teacher.fingerprint;

  Rows rows;
  StatusCounts counts;
  pipeline.run(samples, [&](const ProcessedImage& processed, const auto& image) -> Delivery {
    const Detection& detection = processed.outcome.detection;
    if (!processed.outcome.ok()) return [&counts, status = detection.status] { counts.add(status); };
    const Face& face = detection.faces.front();
    const auto packed = FaceStore::pack(image(), face, crops_.for_face(face), joined_unit_vectors(processed));
    return [&, packed, processed] {
      counts.add(Status::ok);
      rows.push_back(found_.outcomes.size());
      found_.dataset.samples.push_back(processed.sample);
      found_.outcomes.push_back(processed.outcome);
      store_.add(packed);
      if (packed.values.empty()) return;
      if (taught_count_++ == 0) {
        for (const auto& of_teacher : processed.embeddings)
          teacher_widths_.push_back(of_teacher.front().size());
        teacher_sum_ = cv::Mat::zeros(1, std::ssize(packed.values), CV_32F);
      }
      teacher_sum_ += as_row(packed.values);
    };
  });
  note("{}", counts.in_words());
  note_doubtful_boxes(std::span(found_.outcomes).last(rows.size()));
  return rows;
}

FaceBatch TrainingFaces::batch(const Rows& rows, std::optional<std::uint64_t> seed,
                               bool with_teachers) const {
  const int count = std::ssize(rows);
  const cv::Size size = crops_.by_box.size;
  FaceBatch batch{size, cv::Mat(count, size.area(), CV_8UC3), std::vector<float>(count)};
  cv::Mat teacher_mean;
  if (with_teachers && taught_count_ > 0) {
    teacher_mean = teacher_sum_ / static_cast<double>(taught_count_);
    batch.teacher_vectors.create(count, teacher_mean.cols, CV_32F);
  }
  parallel_for(count, pipeline_.jobs, [&](std::size_t i) {
    const auto [image, face, teacher_vectors] = store_.read(rows[i]);
    std::mt19937_64 random(seed.value_or(0) + i);
    const cv::Mat picture =
        seed ? varied_crop(image, face, crops_, random) : cut_out(image, face, crops_.for_face(face));
    picture.reshape(3, 1).copyTo(batch.pictures.row(i));
    batch.female[i] = samples()[rows[i]].label == Label::female ? 1 : 0;
    // What all faces share would teach nothing.
    if (!teacher_mean.empty())
      cv::subtract(as_row(teacher_vectors), teacher_mean, batch.teacher_vectors.row(i));
  });
  return batch;
}

}  // namespace anfe
