#pragma once

#include <string>
#include <vector>

#include "anfe/base/names.hpp"

namespace anfe {

using Embedding = std::vector<float>;

/// `own` is each embedder's alignment; `box` is the plain crop of the paper's authors.
enum class Alignment { own, box };
inline constexpr Named<Alignment> alignment_names[] = {{"own", Alignment::own}, {"box", Alignment::box}};

/// What tells one embedder's vectors from another's. Vectors with different fingerprints cannot be compared.
struct EmbedderIdentity {
  std::string name;
  std::string fingerprint;  ///< of the weights, the alignment and the normalisation
  std::string weights;      ///< their SHA-256; empty for a hand-crafted descriptor
  bool substitute = false;

  /// Its catalogue entry as JSON, for those who lack it. Empty for the embedders that ANFE itself has.
  std::string description;

  /// The description is left out: two may tell of the same vectors, and earlier releases wrote none.
  bool operator==(const EmbedderIdentity& other) const {
    return name == other.name && fingerprint == other.fingerprint && weights == other.weights &&
           substitute == other.substitute;
  }
};

}  // namespace anfe
