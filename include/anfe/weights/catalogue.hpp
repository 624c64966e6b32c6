#pragma once

#include <string>
#include <vector>

#include "anfe/base/file.hpp"
#include "anfe/base/names.hpp"

namespace anfe {

enum class NetworkKind { embedder, baseline, detector, landmarks };
inline constexpr Named<NetworkKind> network_kind_names[] = {{"embedder", NetworkKind::embedder},
                                                            {"baseline", NetworkKind::baseline},
                                                            {"detector", NetworkKind::detector},
                                                            {"landmarks", NetworkKind::landmarks}};

/// One network or predictor: where its weights come from and how it is used.
struct CatalogueEntry {
  std::string name;
  NetworkKind kind = NetworkKind::embedder;
  std::string file;     ///< the weights' file name
  std::string url;      ///< empty if the file is shipped, or the user supplies it
  std::string tensors;  ///< if given, only the tensors whose names start so are downloaded and pinned
  std::string sha256;   ///< after unpacking; empty if no digest is known
  std::uint64_t bytes = 0;
  std::string terms;
  bool shipped = false;       ///< the file is part of ANFE
  fs::path described_in;      ///< the catalogue's own file
  std::string architecture;   ///< for weights that are not an ONNX file
  bool has_box_crop = false;  ///< it has a crop of its own for faces without landmarks
  std::string definition;     ///< the entry as a catalogue file has it, for the layer that runs the network
};

using Catalogue = std::vector<CatalogueEntry>;

/// `$HF_ENDPOINT`, or Hugging Face's own address. It ends in a slash.
std::string hub_address();

/// The shipped catalogue, extended by each of `extra`. A later entry changes the keys that it gives of an
/// earlier one with the same name, or of the one that its `like` names.
Catalogue load_catalogue(const std::vector<fs::path>& extra);

}  // namespace anfe
