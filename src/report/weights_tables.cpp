#include "anfe/report/weights_tables.hpp"

#include "anfe/base/digest.hpp"
#include "anfe/embed/embedder.hpp"
#include "anfe/face/finder.hpp"
#include "anfe/face/landmarks.hpp"

namespace anfe {
namespace {

/// Runs the network once on a blank picture, and throws if that fails.
void try_out(const CatalogueEntry& entry, const WeightsStore& store) {
  const Image blank{cv::Mat(128, 128, CV_8UC3, cv::Scalar::all(128)), {128, 128}};
  const Face face{.box = {32, 32, 64, 64}};
  if (entry.kind == "detector") {
    FaceFinder({entry.name}, {}, store).find(blank, FaceRule::one);
  } else if (entry.kind == "landmarks") {
    LandmarkPredictor(store.fetch(entry)).predict(blank, face);
  } else {
    const auto embedder = make_embedder(entry.name, store, {.alignment = Alignment::box});
    embedder->embed(std::vector{embedder->crop(blank, face)});
  }
}

}  // namespace

Table catalogue_table(const WeightsStore& store) {
  Table table{"", {"name", "kind", "size", "terms", "file"}, 5};
  for (const CatalogueEntry& entry : store.catalogue()) {
    const auto path = store.locate(entry);
    table.rows.push_back({entry.name, entry.kind, entry.bytes ? size_in_words(entry.bytes) : "", entry.terms,
                          path                ? path->native()
                          : entry.url.empty() ? "supply " + entry.file
                                              : "not downloaded"});
  }
  return table;
}

Verification verify_weights(const WeightsStore& store) {
  Verification result{{"", {"name", "state", "file"}, 3}};
  for (const CatalogueEntry& entry : store.catalogue()) {
    const auto path = store.locate(entry);
    std::string state = "absent";
    try {
      if (path)
        state = sha256_of_file(*path) == entry.sha256 ? "ok"
                : entry.sha256.empty()                ? "no digest is known"
                                                      : "substitute";
      if (path && state != "ok") {
        if (store.is_download(entry, *path))
          throw Error("{}: its SHA-256 is not the catalogue's; `anfe-models pull {}` replaces it", *path,
                      entry.name);
        try_out(entry, store);
      }
    } catch (const Error& error) {
      state = "damaged";
      result.damaged.push_back(entry.name);
      result.table.notes.emplace_back(error.what());
    }
    result.table.rows.push_back({entry.name, state, path.value_or("")});
  }
  return result;
}

}  // namespace anfe
