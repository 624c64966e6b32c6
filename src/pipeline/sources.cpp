#include "anfe/pipeline/sources.hpp"

#include "anfe/pipeline/embedding_folder.hpp"

namespace anfe {

EmbeddedDataset embed_sources(const std::vector<fs::path>& sources, const DatasetOptions& parts,
                              const PipelineOptions& options, const Preflight& check) {
  const auto folders = static_cast<std::size_t>(std::ranges::count_if(sources, is_embedding_folder));
  if (folders == 0) {
    Dataset dataset = load_dataset(sources, parts);
    const Json settings = dataset_settings(sources, parts, dataset.samples, options);
    return embed_dataset(std::move(dataset), settings, options, check);
  }
  if (folders < sources.size())
    throw UsageError("give either datasets of images or folders of embeddings, not both");
  EmbeddedDataset embedded = read_embedding_folders(sources, parts, options);
  if (check) check(embedded);
  note_substitutes(embedded);
  return embedded;
}

}  // namespace anfe
