#include "anfe/embed/anfenet.hpp"

#include <fmt/ranges.h>

#include "anfe/base/notes.hpp"
#include "anfe/inference/safetensors.hpp"
#include "neural_embedder.hpp"

namespace anfe {
namespace {

const std::string training_images_key = "training_images";

/// Throws unless it takes `channels`, and is a square with a middle.
Convolution read_convolution(const Safetensors& file, const std::string& name, std::int64_t channels) {
  Tensor weights = file.read(name + ".weight");
  const Shape shape = weights.shape;
  if (shape.size() != 4 || shape[0] == 0 || shape[1] != channels || shape[2] != shape[3] || shape[2] % 2 == 0)
    throw Error("{} has the shape {}, which does not fit the layer before it", name, shape);
  return {std::move(weights), file.read(name + ".bias", {shape[0]})};
}

Anfenet read_layers(const Safetensors& file) {
  Anfenet network{read_convolution(file, "stem", 3)};
  std::int64_t channels = network.stem.after();
  while (true) {
    const std::string name = fmt::format("block{}", network.blocks.size());
    if (!file.contains(name + ".first.weight")) break;
    Anfenet::Block& block = network.blocks.emplace_back();
    block.first = read_convolution(file, name + ".first", channels);
    block.second = read_convolution(file, name + ".second", block.first.after());
    if (file.contains(name + ".shortcut.weight")) {
      block.shortcut = read_convolution(file, name + ".shortcut", channels);
      channels = block.shortcut->after();
    }
    if (block.second.after() != channels) throw Error("the two paths of {} differ in width", name);
  }
  network.embedding = read_convolution(file, "embedding", channels);
  return network;
}

std::vector<std::string> read_training_images(const Safetensors& file) {
  std::vector<std::string> digests;
  for (const std::uint64_t digest : file.read_integers(training_images_key))
    digests.push_back(fmt::format("{:016x}", digest));
  return digests;
}

}  // namespace

Anfenet read_anfenet(std::string_view safetensors) {
  const Safetensors file(safetensors);
  Anfenet network = read_layers(file);
  network.training_images = read_training_images(file);
  return network;
}

std::string to_safetensors(const Anfenet& network) {
  SafetensorsWriter file;
  std::vector<std::uint64_t> digests;
  digests.reserve(network.training_images.size());
  for (const std::string& digest : network.training_images)
    digests.push_back(std::stoull(digest, nullptr, 16));
  file.add_integers(training_images_key, digests);
  Anfenet::for_each_convolution(network, [&](const std::string& name, const Convolution& convolution) {
    file.add_halves(name + ".weight", convolution.weights);
    file.add_halves(name + ".bias", convolution.bias);
  });
  return file.finish();
}

std::vector<std::string> training_images_of(const EmbedderIdentity& embedder, const WeightsStore& store) {
  const CatalogueEntry* entry = find_named(store.catalogue(), embedder.name);
  if (!entry || entry->architecture != anfenet_name) return {};
  if (entry->described_by == DescribedBy::model && entry->url.empty() && !store.locate(*entry)) {
    // Stored embeddings can be scored without the network.
    warn("the images that {} was trained on are not known without {}; give its folder as `models`",
         entry->name, entry->file);
    return {};
  }
  const WeightsFile weights = store.fetch(*entry);
  if (weights.sha256 != embedder.weights || weights.path.extension() == ".onnx") return {};
  return load_weights(weights.path,
                      [](std::string_view bytes) { return read_training_images(Safetensors(bytes)); });
}

std::string build_anfenet(std::string_view weights, const NetworkDescription& description) {
  const Anfenet network = read_layers(Safetensors(weights));
  GraphBuilder graph({any_size, 3, description.crop.size.height, description.crop.size.width});
  const Shape by_two = {2, 2};

  std::string x = graph.add("Relu", {add_convolution(graph, GraphBuilder::input(), network.stem, 2)});
  x = graph.add("MaxPool", {x}, {{"kernel_shape", Shape{3, 3}}, {"strides", by_two}});
  for (const Anfenet::Block& block : network.blocks) {
    const std::string hidden =
        graph.add("Relu", {add_convolution(graph, x, block.first, block.shortcut ? 2 : 1)});
    if (block.shortcut) {
      x = graph.add("AveragePool", {x}, {{"kernel_shape", by_two}, {"strides", by_two}});
      x = add_convolution(graph, x, *block.shortcut);
    }
    x = graph.add("Relu", {graph.add("Add", {add_convolution(graph, hidden, block.second), x})});
  }
  const std::int64_t channels = network.embedding.before();
  const std::string ones = graph.weights({{channels, 1, 1}, std::vector<float>(channels, 1)});
  x = graph.add("LayerNormalization", {graph.add("GlobalAveragePool", {x}), ones}, {{"axis", 1}});
  return graph.finish(graph.add("Flatten", {add_convolution(graph, x, network.embedding)}));
}

}  // namespace anfe
