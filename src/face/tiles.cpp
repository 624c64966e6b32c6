#include "tiles.hpp"

#include <cmath>

namespace anfe {
namespace {

/// A tile along one axis. `start` counts from the picture's edge, and the own part from `start`.
struct Stretch {
  double start;
  int length;
  int own_start;
  int own_end;
};

int round_up(double length, int step) { return static_cast<int>(std::ceil((length - 1e-6) / step)) * step; }

/// A face that covers the centre lies within its own size of it.
int longest_side(const Search& search, const Tiling& tiling) {
  return search.only_centre ? 4 * tiling.reach : tiling.side;
}

double margin_of(cv::Size image, double scale, const Tiling& tiling) {
  return std::floor(tiling.margin * scale * std::min(image.width, image.height));
}

/// Stretches of one length, with the picture in the middle of them all.
std::vector<Stretch> cut_axis(double picture, double margin, const Search& search, const Tiling& tiling) {
  const double whole = picture + 2 * margin;
  const int longest = longest_side(search, tiling), overlap = 2 * tiling.reach;
  const int count =
      search.only_centre || whole <= longest ? 1 : std::ceil((whole - overlap) / (longest - overlap));
  const int length = std::min(longest, round_up((whole - overlap) / count + overlap, tiling.step));
  const int stride = length - overlap;
  const double first = -std::floor((count * stride + overlap - picture) / 2);

  // Two tiles place a face a little differently, so their own parts overlap too.
  const int foreign = tiling.reach * 3 / 4;
  std::vector<Stretch> stretches;
  stretches.reserve(count);
  for (int i = 0; i < count; ++i)
    stretches.push_back(
        {first + i * stride, length, i == 0 ? 0 : foreign, i == count - 1 ? length : length - foreign});
  return stretches;
}

}  // namespace

std::vector<Tile> tiles_at_scale(cv::Size image, const Search& search, double scale, const Tiling& tiling) {
  const cv::Size turned = search.turns % 2 ? cv::Size(image.height, image.width) : image;
  const double margin = margin_of(image, scale, tiling);
  std::vector<Tile> tiles;
  for (const Stretch& row : cut_axis(turned.height * scale, margin, search, tiling)) {
    for (const Stretch& column : cut_axis(turned.width * scale, margin, search, tiling)) {
      tiles.push_back(
          {compose(quarter_turns(search.turns, image), scaling(scale, scale, {-column.start, -row.start})),
           {column.length, row.length},
           cv::Rect(cv::Point(column.own_start, row.own_start), cv::Point(column.own_end, row.own_end))});
    }
  }
  return tiles;
}

std::vector<Tile> tiles_from_scale(cv::Size image, const Search& search, double scale, const Tiling& tiling) {
  std::vector<Tile> tiles = tiles_at_scale(image, search, scale, tiling);
  const auto cuts_faces = [&] {
    const double whole = scale * std::max(image.width, image.height) + 2 * margin_of(image, scale, tiling);
    return whole > longest_side(search, tiling) && scale * std::min(image.width, image.height) > tiling.reach;
  };
  while (cuts_faces()) {
    scale /= 4;
    std::ranges::copy(tiles_at_scale(image, search, scale, tiling), std::back_inserter(tiles));
  }
  return tiles;
}

}  // namespace anfe
