#pragma once

#include "anfe/embed/embedder.hpp"

// The embedders without weights. A name may carry settings: "masked_lbp-size64-radius2".
namespace anfe {

std::vector<std::string_view> descriptor_names();

/// Throws if it is one, but with a wrong setting.
bool is_descriptor(const std::string& name);

std::unique_ptr<Embedder> make_descriptor(const std::string& name, const EmbedderOptions& options);

}  // namespace anfe
