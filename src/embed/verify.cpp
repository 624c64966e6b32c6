#include "anfe/embed/verify.hpp"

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

/// Throws if the file is damaged.
std::string state_of(const CatalogueEntry& entry, const fs::path& path, const WeightsStore& store) {
  if (store.digest(entry, path, Reading::always) == entry.sha256) return "ok";
  if (store.origin(entry, path) == Origin::shipped)
    throw Error("{}: its SHA-256 is not the catalogue's; install ANFE again", path);
  if (store.origin(entry, path) == Origin::download)
    throw Error("{}: its SHA-256 is not the catalogue's; `anfe-models pull {}` replaces it", path,
                entry.name);
  try_out(entry, store);
  return entry.sha256.empty() ? "no digest is known" : "substitute";
}

}  // namespace

std::vector<Verdict> verify_weights(const WeightsStore& store) {
  std::vector<Verdict> verdicts;
  for (const CatalogueEntry& entry : store.catalogue()) {
    const auto path = store.locate(entry);
    try {
      verdicts.push_back({entry.name, path ? state_of(entry, *path, store) : "absent", path.value_or("")});
    } catch (const Error& error) {
      verdicts.push_back({entry.name, "damaged", *path, error.what()});
    }
  }
  return verdicts;
}

}  // namespace anfe
