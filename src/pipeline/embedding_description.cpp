#include "embedding_description.hpp"

#include "anfe/pipeline/json_forms.hpp"

namespace anfe {

template <>
struct JsonForm<EmbeddingDescription> {
  static void fields(auto& field, auto& description) {
    field("shard", description.shard.index);
    field("shards", description.shard.count);
    field("dataset_images", description.dataset_images);
    field("dataset_digest", description.dataset_digest);
    field.optional("content_digest", description.content_digest);
    field("omitted", description.omitted);
    field("settings", description.settings);
    field("sha256", description.array_digests);
    field.by_name("embedders", description.embedders);
  }
};

namespace {

constexpr int embedding_folder_format = 1;

}  // namespace

EmbeddingDescription read_description(const fs::path& folder) {
  return read_json(folder / description_file, "description of embeddings", [](const Json& json) {
    check_format(json, embedding_folder_format);
    auto description = json_as<EmbeddingDescription>(json);
    if (description.shard.index >= description.shard.count || description.shard.count > max_shards)
      throw Error("its shard is out of range");
    return description;
  });
}

std::string to_json_text(const EmbeddingDescription& description) {
  Json json = {{"format", embedding_folder_format}};
  json.update(as_json(description));
  return to_indented_text(json);
}

std::string first_difference(const EmbeddingSettings& a, const EmbeddingSettings& b) {
  const Json first = as_json(a), second = as_json(b);
  Json both = first;
  both.update(second);
  for (const auto& entry : both.items()) {
    if (first.value(entry.key(), Json()) != second.value(entry.key(), Json())) return entry.key();
  }
  return "";
}

}  // namespace anfe
