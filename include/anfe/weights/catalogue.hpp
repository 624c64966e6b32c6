#pragma once

#include <string>
#include <vector>

#include "anfe/base/file.hpp"
#include "anfe/base/names.hpp"
#include "anfe/weights/options.hpp"

namespace anfe {

enum class NetworkKind { embedder, baseline, detector, landmarks };
inline constexpr Named<NetworkKind> network_kind_names[] = {{"embedder", NetworkKind::embedder},
                                                            {"baseline", NetworkKind::baseline},
                                                            {"detector", NetworkKind::detector},
                                                            {"landmarks", NetworkKind::landmarks}};

/// Where an entry comes from: ANFE's catalogue, the pin of a model on the hub, a model file, or the user's
/// catalogue. Of two entries with one name, the later in this list counts.
enum class DescribedBy { anfe, pin, model, user };

/// One network or predictor: where its weights come from and how it is used.
struct CatalogueEntry {
  std::string name;
  NetworkKind kind = NetworkKind::embedder;
  std::string file;        ///< the weights' file name
  fs::path published_as;   ///< the file's path in the folder of the publisher's own tool; may be empty
  std::string url;         ///< empty if the file is shipped, or the user supplies it
  std::string hub;         ///< "OWNER/NAME/resolve/REVISION/PATH", if the URL is the hub's
  fs::path downloaded_as;  ///< the file's path in the folder of downloads
  std::string tensors;     ///< if given, only the tensors whose names start so are downloaded and pinned
  std::string sha256;      ///< after unpacking; empty if no digest is known
  std::uint64_t bytes = 0;
  std::string terms;
  bool shipped = false;  ///< the file is part of ANFE
  DescribedBy described_by = DescribedBy::anfe;
  fs::path described_in;      ///< the catalogue's or the model's own file
  std::string architecture;   ///< for weights that are not an ONNX file
  bool has_box_crop = false;  ///< it has a crop of its own for faces without landmarks
  std::string definition;     ///< the entry as a catalogue file has it, for the layer that runs the network
};

using Catalogue = std::vector<CatalogueEntry>;

/// `$HF_ENDPOINT`, or Hugging Face's own address. It ends in a slash.
std::string hub_address();

/// The shipped catalogue and the hub's models that have been pinned, extended by each of `extra`. A later
/// entry changes the keys that it gives of an earlier one with the same name, or of the one that its `like`
/// names. The `carried` entries come last, but for those whose names `extra` has.
Catalogue load_catalogue(const std::vector<fs::path>& extra, const std::vector<CarriedEntry>& carried = {});

/// The entry's definition for a model file to carry. It names no host but the hub, and no folder. Empty for
/// an entry of ANFE's own, which every installation has.
std::string portable_definition(const CatalogueEntry& entry);

}  // namespace anfe
