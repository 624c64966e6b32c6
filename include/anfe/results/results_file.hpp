#pragma once

#include "anfe/base/fields.hpp"
#include "anfe/results/results.hpp"

// docs/formats.md describes the file.
namespace anfe {

/// Record by record, so that the file is never whole in memory. Only its owner can read it.
void save_results(const fs::path& path, const Results& results, int jobs = available_cores());

/// All but the images' distances and embeddings.
Results load_results(const fs::path& path);

/// Much faster, for it passes over the images' records. The lists by image are empty.
Results load_results_without_images(const fs::path& path);

// These give the plain values under the names that the file has for them. An interval gives two, `_low` and
// `_high`.

Fields fields_of(const SummaryRow& row);
Fields fields_of(const GroupRow& row);
Fields fields_of(const DegradationRow& row);

/// Nested settings have names such as "model_settings.seed".
Fields fields_of(const RunSettings& settings);

/// An image's facts, its groups, and each method's log-odds under its key.
Fields fields_of_image(const Results& results, std::size_t row);

}  // namespace anfe
