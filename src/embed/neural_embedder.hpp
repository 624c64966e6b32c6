#pragma once

#include "anfe/embed/description.hpp"

namespace anfe {

/// A baseline's vector has one value: its log-odds for female.
std::unique_ptr<Embedder> make_neural_embedder(const CatalogueEntry& entry, const WeightsStore& store,
                                               const EmbedderOptions& options);

/// The ONNX file of a network whose weights are published in another form.
std::string build_graph(const WeightsFile& weights, const NetworkDescription& description);

/// Each turns a weights file into an ONNX file.
std::string build_anfenet(std::string_view weights, const NetworkDescription& description);
std::string build_dlib_resnet(std::string_view weights, const NetworkDescription& description);
std::string build_vgg(std::string_view weights, const NetworkDescription& description);

// The vision transformers, whose descriptions need their `transformer`.
std::string build_clip(std::string_view weights, const NetworkDescription& description);
std::string build_dinov2(std::string_view weights, const NetworkDescription& description);
std::string build_siglip(std::string_view weights, const NetworkDescription& description);
std::string build_vit(std::string_view weights, const NetworkDescription& description);

// Two sizes that bring their own.
std::string build_dinov2_small(std::string_view weights, const NetworkDescription& description);
std::string build_siglip_base(std::string_view weights, const NetworkDescription& description);

}  // namespace anfe
