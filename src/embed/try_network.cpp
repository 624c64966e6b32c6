#include "anfe/embed/try_network.hpp"

#include "anfe/embed/embedder.hpp"
#include "anfe/face/finder.hpp"
#include "anfe/face/landmarks.hpp"

namespace anfe {

void try_network(const CatalogueEntry& entry, const WeightsStore& store) {
  const Image blank{cv::Mat(128, 128, CV_8UC3, cv::Scalar::all(128)), {128, 128}};
  const Face face{.box = {32, 32, 64, 64}};
  if (entry.kind == NetworkKind::detector) {
    FaceFinder({entry.name}, {}, store).find(blank, FaceSelection::one);
  } else if (entry.kind == NetworkKind::landmarks) {
    LandmarkPredictor(store.fetch(entry)).predict(blank, face);
  } else {
    const auto embedder = make_embedder(entry.name, store, {.alignment = Alignment::box});
    embedder->embed(std::vector{embedder->crop(blank, face)});
  }
}

}  // namespace anfe
