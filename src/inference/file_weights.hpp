#pragma once

#include <onnx.pb.h>

#include "anfe/base/file.hpp"

// Tensors of a graph that ANFE builds, whose floats stay in the publisher's file: ONNX's external data.
namespace anfe {

void refer_to_file(onnx::Tensor& tensor, std::size_t offset);

/// Whether any of its tensors does, however deep in the model that lies.
bool refers_to_files(const onnx::Model& model);

/// For an engine that maps the file. It is told the folder separately.
void name_file(onnx::Graph& graph, const fs::path& file_name);

/// For an engine that wants the whole network in memory.
void copy_from_file(onnx::Graph& graph, const fs::path& file);

}  // namespace anfe
