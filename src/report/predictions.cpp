#include "anfe/report/predictions.hpp"

#include <opencv2/imgproc.hpp>

#include "anfe/base/csv.hpp"
#include "anfe/image/codec.hpp"
#include "anfe/report/table.hpp"

namespace anfe {
namespace {

Json face_record(const LabelledFace& face) {
  Json record;
  add_face(record, face.face, false);
  record["label"] = face.label;
  record["p_female"] = face.p_female ? Json(rounded(*face.p_female, 6)) : Json();
  return record;
}

std::string json_line(const Prediction& prediction) {
  Json line;
  set_path(line, prediction.path);
  line["status"] = to_string(prediction.detection.status);
  if (prediction.faces.empty()) line["reason"] = prediction.detection.reason;
  line["faces"] = Json::array();
  for (const LabelledFace& face : prediction.faces) line["faces"].push_back(face_record(face));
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

std::string annotated_jpeg(const Image& image, const Prediction& prediction) {
  cv::Mat picture = shrink_to(image, 8192).clone();
  const double scale = 1.0 * picture.cols / image.size.width;
  for (const LabelledFace& face : prediction.faces) {
    const cv::Rect box = apply(scaling(scale, scale), face.face.box);
    const cv::Scalar colour = face.label == "female" ? cv::Scalar(0, 94, 213)
                              : face.label == "male" ? cv::Scalar(178, 114, 0)
                                                     : cv::Scalar::all(110);
    const int thickness = std::max(1, box.width / 100);
    cv::rectangle(picture, box, colour, thickness + 1);

    const std::string text =
        face.label +
        (face.p_female ? fmt::format(" {:.2f}", std::max(*face.p_female, 1 - *face.p_female)) : "");
    const double font_scale = std::max(0.35, box.width / 240.0);
    int descent = 0;
    const cv::Size size =
        cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, font_scale, thickness, &descent) + cv::Size(4, 0);
    const cv::Rect tag(std::max(0, std::min(box.x, picture.cols - size.width)),
                       std::max(0, box.y - size.height - 2 * descent), size.width, size.height + 2 * descent);
    cv::rectangle(picture, tag, colour, cv::FILLED);
    cv::putText(picture, text, tag.tl() + cv::Point(2, size.height + descent), cv::FONT_HERSHEY_SIMPLEX,
                font_scale, cv::Scalar::all(255), thickness, cv::LINE_AA);
  }
  return encode_jpeg(picture);
}

/// Names copies NAME.faces.jpg, and then NAME.faces-2.jpg and so on, so that no image is ever replaced.
class Copies {
 public:
  explicit Copies(fs::path folder) : folder_(std::move(folder)) { make_folder(folder_, Access::owner); }

  void write(const fs::path& original, const std::string& jpeg) {
    constexpr std::size_t longest_stem = 230;
    const std::string stem = original.stem().native().substr(0, longest_stem);
    for (;;) {
      const std::size_t number = ++last_number_[stem];
      const fs::path path =
          folder_ / fmt::format("{}.faces{}.jpg", stem, number == 1 ? "" : fmt::format("-{}", number));
      if (is_free_for(path, jpeg)) return write_file(path, jpeg, Access::owner);
    }
  }

 private:
  fs::path folder_;
  std::map<std::string, std::size_t> last_number_;
};

}  // namespace

void stream_predictions(Predictor& predictor, ImagePaths& paths, PredictionFormat format,
                        const fs::path& draw_folder) {
  Copies copies(draw_folder);
  if (format == PredictionFormat::csv) write_output(csv_line(csv_header));
  const auto sink = [&](const Prediction& prediction,
                        const std::function<const Image&()>& image) -> Delivery {
    const Status status = prediction.detection.status;
    const bool draw = !draw_folder.empty() && status != Status::unreadable && status != Status::too_large;
    return [&, path = prediction.path,
            text = format == PredictionFormat::csv ? csv_lines(prediction) : json_line(prediction),
            jpeg = draw ? annotated_jpeg(image(), prediction) : ""] {
      if (!jpeg.empty()) copies.write(path, jpeg);
      write_output(text);
    };
  };
  const StatusCounts counts = predictor.run([&] { return paths.next(); }, paths.count(), sink);
  note("{}", counts.in_words());
}

}  // namespace anfe
