#include "cli/prediction_output.hpp"

#include "anfe/base/console.hpp"
#include "anfe/base/csv.hpp"
#include "anfe/pipeline/json_forms.hpp"

namespace anfe::cli {
namespace {

std::string json_line(const Prediction& prediction, const std::vector<std::string>& unavailable) {
  Json line;
  set_path(line, prediction.path);
  line["status"] = to_string(prediction.status);
  if (prediction.faces.empty()) line["reason"] = prediction.reason;
  line["faces"] = Json::array();
  for (const LabelledFace& face : prediction.faces) {
    Json& record = line["faces"].emplace_back();
    add_face(record, face, /*in_full=*/false);
    record["label"] = face.label_name();
    record["p_female"] = as_json(rounded(face.p_female, 6));
  }
  if (!unavailable.empty()) line["unavailable"] = unavailable;
  return to_text(line) + "\n";
}

std::string csv_lines(const Prediction& prediction) {
  std::string lines;
  for (const Fields& row : rows_of(prediction)) {
    std::vector<std::string> cells;
    for (const auto& [name, value] : row)
      cells.push_back(name == "path" ? path_cell(prediction.path) : to_string(value));
    lines += csv_line(cells);
  }
  return lines;
}

}  // namespace

PredictionOutput::PredictionOutput(PredictionFormat format, fs::path draw_folder,
                                   std::vector<std::string> unavailable)
    : format_(format), draw_folder_(std::move(draw_folder)), unavailable_(std::move(unavailable)) {
  make_folder(draw_folder_, Access::owner);
  if (format == PredictionFormat::csv) write_output(csv_line(prediction_columns));
}

void PredictionOutput::write(const Prediction& prediction) {
  if (!prediction.annotated.empty()) write_annotated(prediction);
  write_output(format_ == PredictionFormat::csv ? csv_lines(prediction)
                                                : json_line(prediction, unavailable_));
}

/// As NAME.faces.jpg, and then NAME.faces-2.jpg and so on, so that no image is ever replaced.
void PredictionOutput::write_annotated(const Prediction& prediction) {
  constexpr std::size_t longest_stem = 230;
  const std::string stem = fs::path(prediction.path).stem().native().substr(0, longest_stem);
  fs::path path;
  do {
    const std::size_t number = ++last_number_[stem];
    path = draw_folder_ / fmt::format("{}.faces{}.jpg", stem, number == 1 ? "" : fmt::format("-{}", number));
  } while (!is_free_for(path, prediction.annotated));
  write_file(path, prediction.annotated, Access::owner);
}

}  // namespace anfe::cli
