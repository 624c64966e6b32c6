#include "anfe/dataset/given_face.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "anfe/base/notes.hpp"
#include "anfe/base/text.hpp"
#include "anfe/dataset/manifest.hpp"
#include "face_columns.hpp"

namespace anfe {
namespace {

using Numbers = std::vector<double>;

constexpr std::size_t box_numbers = 4, landmark_numbers = 10;

/// Past any image's side.
constexpr double max_coordinate = 1e7;

bool is_coordinate(std::optional<double> number) { return number && std::abs(*number) <= max_coordinate; }

/// Those of a cell such as "[1.5, 2]". None if it holds anything else.
Numbers coordinates_in(const std::string& cell) {
  Numbers numbers;
  for (const std::string_view word : split(cell, "[](),; \r\n")) {
    const std::optional<double> number = parse_number(word);
    if (!is_coordinate(number)) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

/// None if all the cells are empty.
Numbers numbers_under(const std::vector<std::string>& columns, const Sample& sample) {
  const auto is_empty = [&](const std::string& column) { return means_nothing(sample.cell(column)); };
  if (std::ranges::all_of(columns, is_empty)) return {};
  Numbers numbers;
  for (const std::string& column : columns) {
    const std::optional<double> number = parse_number_cell(sample.cell(column));
    if (!is_coordinate(number)) {
      throw Error(
          "{} has '{}' in the column {}, and a face's position needs a number; or give `boxes` ignore",
          sample.path, sample.cell(column), column);
    }
    numbers.push_back(*number);
  }
  return numbers;
}

/// Tables fill the cells of a missing face with 0 or -1.
bool is_missing(const Numbers& numbers) {
  const auto all_are = [&](double mark) { return std::ranges::count(numbers, mark) == std::ssize(numbers); };
  return all_are(0) || all_are(-1);
}

/// Left, top, width and height, or nothing.
Numbers read_box(const FaceColumns& columns, const Sample& sample) {
  Numbers box = numbers_under(columns.box, sample);
  if (is_missing(box)) return {};
  if (columns.form == BoxForm::corners) return {box[0], box[1], box[2] - box[0], box[3] - box[1]};
  if (columns.form == BoxForm::centre_and_size)
    return {box[0] - box[2] / 2, box[1] - box[3] / 2, box[2], box[3]};
  const std::string& first = columns.box[0];
  if (are_fractions(box) && (first == "x" || first.ends_with("_x")) && !first.ends_with("min_x")) {
    throw Error(
        "in fractions, {} and {} may be a box's corner or its centre; name them left and top, or x_center "
        "and y_center",
        first, columns.box[1]);
  }
  return box;
}

/// Ten numbers, or nothing.
Numbers read_landmarks(const FaceColumns& columns, const Sample& sample) {
  const Numbers numbers = columns.landmarks.size() == 1 ? coordinates_in(sample.cell(columns.landmarks[0]))
                                                        : numbers_under(columns.landmarks, sample);
  return numbers.size() == landmark_numbers && !is_missing(numbers) ? numbers : Numbers();
}

std::string face_cell(const FaceColumns& columns, const Sample& sample) {
  Numbers numbers = read_box(columns, sample);
  std::ranges::copy(read_landmarks(columns, sample), std::back_inserter(numbers));
  return fmt::format("{:.7g}", fmt::join(numbers, " "));
}

/// A row of anfe-predict's table, or of an embedding folder's index.
bool records_a_detection(const Sample& sample) {
  return sample.cell("status") == "ok" && !sample.cell("score").empty() && !sample.cell("x").empty();
}

bool is_aligned_celeba(const Sample& sample) {
  return sample.path.find("img_align_celeba") != std::string::npos && !sample.cell("x_1").empty();
}

/// Without those that are known not to be meant as faces, unless the user says that they are.
FaceColumns columns_to_read(const std::vector<Sample>& samples, std::optional<Boxes> boxes,
                            const std::string& source) {
  std::set<std::string> names;
  for (const Sample& sample : samples) {
    for (const auto& column : sample.columns) names.insert(column.first);
  }
  FaceColumns columns = find_face_columns(names);
  for (const char* name : {"bbox", "box", "bounding_box", "face_location", "x_min", "xmin"}) {
    if (columns.box.empty() && names.contains(name))
      note("{}: the column {} is not read; a face box needs four, such as x, y, width and height", source,
           name);
  }
  if (boxes == Boxes::use) return columns;
  if (std::ranges::any_of(samples, records_a_detection)) {
    if (!names.contains(given_face_column))
      note("{}: its boxes are ANFE's own, so the faces are looked for again; `boxes` use takes them", source);
    return {};
  }
  if (std::ranges::any_of(samples, is_aligned_celeba)) {
    note("{}: CelebA's boxes refer to its uncropped photos, and are not used; `boxes` use takes them",
         source);
    columns.box.clear();
  }
  return columns;
}

void note_given_faces(const std::vector<Sample>& samples, const FaceColumns& columns,
                      const std::string& source) {
  const std::size_t count = std::ranges::count_if(samples, has_given_face);
  if (count == 0) return;
  std::vector<std::string> names = columns.box;
  if (columns.landmarks.size() == 1) names.push_back(columns.landmarks[0]);
  if (columns.landmarks.size() > 1) names.push_back(columns.landmarks[0] + " to " + columns.landmarks.back());
  if (names.empty()) names = {given_face_column};
  note("{}: the face is given for {} of {}, by {}", source, count, count_of(samples.size(), "row"),
       join(names));
}

}  // namespace

bool are_fractions(std::span<const double> coordinates) {
  return std::ranges::all_of(coordinates, [](double coordinate) { return std::abs(coordinate) <= 2; });
}

void read_given_faces(std::vector<Sample>& samples, std::optional<Boxes> boxes, const std::string& source) {
  if (boxes == Boxes::ignore) {
    for (Sample& sample : samples) sample.columns.erase(given_face_column);
    return;
  }
  const FaceColumns columns = columns_to_read(samples, boxes, source);
  with_context(source, [&] {
    for (Sample& sample : samples) {
      const std::string cell = face_cell(columns, sample);
      if (!cell.empty() || !columns.box.empty()) sample.columns[given_face_column] = cell;
      given_face_of(sample);  // a cell that the file brought may be damaged
    }
  });
  note_given_faces(samples, columns, source);
}

std::optional<GivenFace> given_face_of(const Sample& sample) {
  if (!has_given_face(sample)) return std::nullopt;
  const Numbers numbers = coordinates_in(sample.cell(given_face_column));
  const bool has_both = numbers.size() == box_numbers + landmark_numbers;
  GivenFace face;
  if (has_both || numbers.size() == box_numbers)
    std::copy_n(numbers.begin(), box_numbers, face.box.emplace().begin());
  if (has_both || numbers.size() == landmark_numbers)
    std::copy_n(numbers.end() - landmark_numbers, landmark_numbers, face.landmarks.emplace().begin());
  if (!face.box && !face.landmarks) {
    throw Error("{} has '{}' in the column {}, which needs 4, 10 or 14 coordinates", sample.path,
                sample.cell(given_face_column), given_face_column);
  }
  return face;
}

std::vector<std::string> face_columns_among(const std::set<std::string>& columns) {
  FaceColumns found = find_face_columns(columns);
  std::ranges::copy(found.landmarks, std::back_inserter(found.box));
  return found.box;
}

}  // namespace anfe
