#pragma once

#include "anfe/face/detector.hpp"

namespace anfe {

/// How a detector wants a picture cut up. Lengths are in the pixels of a view.
struct Tiling {
  int side;           ///< the most that a tile has
  int reach;          ///< how far a tile goes past its own part; faces of twice this size are whole in one
  double margin = 0;  ///< added round the picture, in its shorter sides
  int step = 1;       ///< a tile's sides are multiples of it
};

/// A view of a part of the image, turned and scaled.
struct Tile {
  Transform to_view;
  cv::Size size;
  cv::Rect2f own_part;  ///< in the view. The rest is the neighbours', and faces there may be cut.

  /// The face is in the image's positions.
  bool owns(const Face& face) const { return own_part.contains(apply(to_view, centre_of(face.box))); }
};

/// Tiles that cover the image at this scale, or only its centre if the search asks for that.
std::vector<Tile> tiles_at_scale(cv::Size image, const Search& search, double scale, const Tiling& tiling);

/// For a detector that finds all larger sizes by itself: tiles at this scale, and at coarser ones for the
/// faces that those would cut. A quarter of twice the reach must be a size that it finds.
std::vector<Tile> tiles_from_scale(cv::Size image, const Search& search, double scale, const Tiling& tiling);

}  // namespace anfe
