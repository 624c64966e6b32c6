#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "anfe/base/names.hpp"
#include "anfe/face/face.hpp"

namespace anfe {

/// Ways to spoil a photo, each with the meaning of its strength. A face's size is its box's longer side.
enum class Degradation {
  blur,        ///< a Gaussian's sigma, in percent of the face's size
  jpeg,        ///< libjpeg's quality, with the photo scaled so that the face has 112 pixels
  resolution,  ///< the pixels left across the face; a smaller face stays as it is
  noise,       ///< a Gaussian's sigma in levels of 255, for each channel of each pixel of a face of 112
  dark,        ///< stops, each of which halves the linear light
  mask,        ///< the percentage of the face's height that a grey patch covers, from the chin up
  roll,        ///< degrees clockwise about the face's centre
};

inline constexpr Named<Degradation> degradation_names[] = {
    {"blur", Degradation::blur},   {"jpeg", Degradation::jpeg}, {"resolution", Degradation::resolution},
    {"noise", Degradation::noise}, {"dark", Degradation::dark}, {"mask", Degradation::mask},
    {"roll", Degradation::roll}};

/// From barely harmful to severe. The numbers fall for `jpeg` and `resolution`.
std::array<double, 4> strengths_of(Degradation kind);

/// The title of an axis of strengths.
std::string strength_unit(Degradation kind);

/// A spoilt copy with the same `size`, so that positions keep their meaning. If the face is larger than any
/// embedder needs, the copy has fewer `pixels`. `strength` is positive; only noise uses the seed.
Image degrade(const Image& image, const Face& clean_face, Degradation kind, double strength,
              std::uint64_t seed);

}  // namespace anfe
