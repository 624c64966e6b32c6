#include "anfe/report/predictions.hpp"

#include "anfe/base/console.hpp"
#include "anfe/base/csv.hpp"
#include "anfe/report/table.hpp"
#include "annotated_copies.hpp"

namespace anfe {
namespace {

Json face_record(const LabelledFace& face) {
  Json record;
  add_face(record, face.face, false);
  record["label"] = face.label;
  record["p_female"] = face.p_female ? Json(rounded(*face.p_female, 6)) : Json();
  return record;
}

std::string json_line(const Prediction& prediction, const std::vector<std::string>& unavailable) {
  Json line;
  set_path(line, prediction.path);
  line["status"] = to_string(prediction.detection.status);
  if (prediction.faces.empty()) line["reason"] = prediction.detection.reason;
  line["faces"] = Json::array();
  for (const LabelledFace& face : prediction.faces) line["faces"].push_back(face_record(face));
  if (!unavailable.empty()) line["unavailable"] = unavailable;
  return to_text(line) + "\n";
}

const std::vector<std::string> csv_header = {"path",  "status", "reason", "x",     "y",
                                             "width", "height", "score",  "label", "p_female"};

std::string csv_lines(const Prediction& prediction) {
  std::vector<std::string> image = {path_cell(prediction.path), to_string(prediction.detection.status),
                                    prediction.detection.reason};
  std::string lines;
  for (const LabelledFace& face : prediction.faces) {
    const Json record = face_record(face);
    std::vector<std::string> cells = image;
    for (const Json& side : record["box"]) cells.push_back(plain(side));
    cells.insert(cells.end(), {plain(record["score"]), face.label, plain(record["p_female"])});
    lines += csv_line(cells);
  }
  image.resize(csv_header.size());
  return prediction.faces.empty() ? csv_line(image) : lines;
}

}  // namespace

void stream_predictions(Predictor& predictor, ImagePaths& paths, PredictionFormat format,
                        const fs::path& draw_folder) {
  AnnotatedCopies copies(draw_folder);
  if (format == PredictionFormat::csv) write_output(csv_line(csv_header));
  const auto sink = [&](const Prediction& prediction,
                        const std::function<const Image&()>& image) -> Delivery {
    const Status status = prediction.detection.status;
    const bool draw = !draw_folder.empty() && status != Status::unreadable && status != Status::too_large;
    return [&, path = prediction.path,
            text = format == PredictionFormat::csv ? csv_lines(prediction)
                                                   : json_line(prediction, predictor.unavailable()),
            jpeg = draw ? annotated_jpeg(image(), prediction) : ""] {
      if (!jpeg.empty()) copies.write(path, jpeg);
      write_output(text);
    };
  };
  const StatusCounts counts = predictor.run([&] { return paths.next(); }, paths.count(), sink);
  note("{}", counts.in_words());
}

}  // namespace anfe
