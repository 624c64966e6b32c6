#pragma once

#include <algorithm>
#include <map>
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "anfe/base/text.hpp"
#include "anfe/dataset/manifest.hpp"
#include "anfe/image/codec.hpp"
#include "support/commands.hpp"

namespace anfe::test {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

/// One of the 30 composites of a class, from 0.
inline cv::Mat portrait(Label label, int number) {
  const std::string name = fmt::format("data/sample/{}/{}/{:02}.jpg", number < 15 ? "train" : "test",
                                       to_string(label), number % 15 + 1);
  return read_image(source_path(name)).pixels;
}

inline cv::Mat resized(const cv::Mat& picture, double scale) {
  cv::Mat copy;
  cv::resize(picture, copy, {}, scale, scale, scale < 1 ? cv::INTER_AREA : cv::INTER_CUBIC);
  return copy;
}

inline cv::Mat mirrored(const cv::Mat& picture) {
  cv::Mat copy;
  cv::flip(picture, copy, 1);
  return copy;
}

/// A picture without a face that is unlike any other seed's.
inline cv::Mat blotches(int seed) {
  cv::Mat noise(16, 16, CV_8UC3);
  cv::RNG(seed + 1).fill(noise, cv::RNG::UNIFORM, 0, 256);
  return resized(noise, 4);
}

class Curate : public InFolder {
 protected:
  void draw(const fs::path& name, const cv::Mat& picture, int quality = 90) const {
    write(name, encode_jpeg(picture, quality));
  }

  /// A manifest's rows by their paths from the test's folder.
  std::map<std::string, Sample> rows(const fs::path& manifest) const {
    std::map<std::string, Sample> by_path;
    for (const Sample& sample : read_manifest(folder / manifest))
      EXPECT_TRUE(by_path.emplace(fs::path(sample.path).lexically_relative(folder), sample).second);
    return by_path;
  }

  /// The cells of a column that are not empty, by path.
  std::map<std::string, std::string> column(const fs::path& manifest, const std::string& name) const {
    std::map<std::string, std::string> cells;
    for (const auto& [path, sample] : rows(manifest)) {
      const std::string cell = name == "label" ? to_string(sample.label) : sample.cell(name);
      if (!cell.empty()) cells[path] = cell;
    }
    return cells;
  }

  /// As a spreadsheet on Windows saves it in much of Europe.
  void pass_through_spreadsheet(const fs::path& from, const fs::path& to) const {
    CsvReader table(folder / from, {path_column});
    const auto line = [&](const auto& cell_at) {
      std::string text;
      for (std::size_t i = 0; i < table.header().size(); ++i) {
        std::string cell = cell_at(i);
        if (parse_number(cell)) std::ranges::replace(cell, '.', ',');
        text += '"';
        for (const char c : cell) text.append(c == '"' ? 2 : 1, c);
        text += "\";";
      }
      return text + "\r\n";
    };
    std::string text = "\xEF\xBB\xBF" + line([&](std::size_t i) { return table.header()[i]; });
    while (table.next()) text += line([&](std::size_t i) { return table.cell(i); });
    write(to, text + ";;;\r\n");
  }
};

}  // namespace anfe::test
