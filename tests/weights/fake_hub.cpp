#include "fake_hub.hpp"

#include <random>

#include "anfe/base/digest.hpp"
#include "anfe/base/text.hpp"
#include "anfe/inference/safetensors.hpp"

namespace anfe::test {
namespace {

constexpr int tiny_width = 16, tiny_hidden = 24, tiny_patch = 8, tiny_side = 32, tiny_tokens = 17;

class RandomWeights {
 public:
  explicit RandomWeights(unsigned seed) : random_(seed) {}

  void add(const std::string& name, const Shape& shape, float mean = 0) {
    std::size_t count = 1;
    for (const std::int64_t side : shape) count *= side;
    Tensor tensor{shape, std::vector<float>(count)};
    for (float& value : tensor.values) value = std::normal_distribution<float>(mean, 0.1F)(random_);
    file.add_halves(name, tensor);
  }

  void add_linear(const std::string& name, int before = tiny_width, int after = tiny_width) {
    add(name + ".weight", {after, before});
    add(name + ".bias", {after});
  }

  void add_norm(const std::string& name) {
    add(name + ".weight", {tiny_width}, 1);
    add(name + ".bias", {tiny_width});
  }

  SafetensorsWriter file;

 private:
  std::mt19937 random_;
};

Json tiny_config() {
  return {{"hidden_size", tiny_width}, {"num_hidden_layers", 1}, {"num_attention_heads", 2}};
}

std::string commit_of(const Repository& files) { return sha256(to_text(files)).substr(0, 40); }

bool is_large_file(const std::string& path) { return path.ends_with(".safetensors"); }

Json listing_of(const Repository& files) {
  Json listing = Json::array();
  for (const auto& [path, bytes] : files) {
    listing.push_back({{"path", path}});
    if (is_large_file(path)) listing.back()["lfs"] = {{"oid", sha256(bytes)}};
  }
  return listing;
}

}  // namespace

Repository random_clip(unsigned seed) {
  RandomWeights weights(seed);
  weights.add("text_model.embeddings.token_embedding.weight", {2'000, tiny_width});
  const std::string tower = "vision_model.", block = tower + "encoder.layers.0.";
  weights.add(tower + "embeddings.class_embedding", {tiny_width});
  weights.add(tower + "embeddings.patch_embedding.weight", {tiny_width, 3, tiny_patch, tiny_patch});
  weights.add(tower + "embeddings.position_embedding.weight", {tiny_tokens, tiny_width});
  for (const char* name : {"pre_layrnorm", "post_layernorm"}) weights.add_norm(tower + name);
  for (const char* name : {"layer_norm1", "layer_norm2"}) weights.add_norm(block + name);
  for (const char* name : {"q", "k", "v", "out"}) weights.add_linear(block + "self_attn." + name + "_proj");
  weights.add_linear(block + "mlp.fc1", tiny_width, tiny_hidden);
  weights.add_linear(block + "mlp.fc2", tiny_hidden, tiny_width);
  weights.add("visual_projection.weight", {12, tiny_width});
  return {{"config.json", to_text({{"model_type", "clip"}, {"vision_config", tiny_config()}})},
          {"preprocessor_config.json", to_text({{"size", 40}, {"crop_size", tiny_side}})},
          {"model.safetensors", weights.file.finish()}};
}

Repository random_vit(unsigned seed) {
  RandomWeights weights(seed);
  const std::string block = "encoder.layer.0.";
  weights.add("embeddings.cls_token", {1, 1, tiny_width});
  weights.add("embeddings.patch_embeddings.projection.weight", {tiny_width, 3, tiny_patch, tiny_patch});
  weights.add("embeddings.position_embeddings", {1, tiny_tokens, tiny_width});
  weights.add_norm("layernorm");
  for (const char* name : {"layernorm_before", "layernorm_after"}) weights.add_norm(block + name);
  for (const char* name : {"attention.query", "attention.key", "attention.value", "output.dense"})
    weights.add_linear(block + "attention." + name);
  weights.add_linear(block + "intermediate.dense", tiny_width, tiny_hidden);
  weights.add_linear(block + "output.dense", tiny_hidden, tiny_width);
  Json config = tiny_config();
  config["model_type"] = "vit";
  return {{"config.json", to_text(config)},
          {"preprocessor_config.json", to_text({{"size", tiny_side}})},
          {"model.safetensors", weights.file.finish()}};
}

WithHub::WithHub() {
  server_.Get(".*", [this](const auto& request, auto& response) { answer(request, response); });
  const int port = server_.bind_to_any_port("127.0.0.1");
  thread_ = std::jthread([this] { server_.listen_after_bind(); });
  server_.wait_until_ready();
  here = fmt::format(
      "unset ANFE_MODELS HF_TOKEN HF_HUB_OFFLINE; export XDG_CACHE_HOME=$PWD/cache "
      "HF_HUB_CACHE=$PWD/hub-cache "
      "no_proxy=127.0.0.1 HF_ENDPOINT=http://127.0.0.1:{}; ",
      port);
}

WithHub::~WithHub() { server_.stop(); }

std::string WithHub::publish(const std::string& name, const Repository& files) {
  const std::scoped_lock lock(mutex_);
  return commits_.insert(commits_.begin(), {name, commit_of(files), files})->id;
}

void WithHub::put_in_hub_cache(const std::string& name, const Repository& files) const {
  const std::vector<std::string_view> words = split(name, "/");
  const fs::path root = folder / "hub-cache" / fmt::format("models--{}--{}", words[0], words[1]);
  const fs::path snapshot = root / "snapshots" / commit_of(files);
  write_file(root / "refs/main", commit_of(files));
  make_folder(snapshot);
  for (const auto& [path, bytes] : files) {
    const std::string blob = sha256(bytes).substr(0, is_large_file(path) ? 64 : 40);
    write_file(root / "blobs" / blob, bytes);
    fs::create_symlink("../../blobs/" + blob, snapshot / path);
  }
}

std::vector<std::string> WithHub::take_requests() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(requests_, {});
}

void WithHub::answer(const httplib::Request& request, httplib::Response& response) {
  const std::scoped_lock lock(mutex_);
  requests_.push_back(request.path);
  for (const auto& [repository, id, files] : commits_) {
    const std::string about = "/api/models/" + lower_case(repository) + "/revision/";
    if (lower_case(request.path) == about + "main" || lower_case(request.path) == about + id) {
      const Json facts = {{"id", repository}, {"sha", id}, {"cardData", {{"license", "mit"}}}};
      return response.set_content(to_text(facts), "application/json");
    }
    if (request.path == fmt::format("/api/models/{}/tree/{}", repository, id))
      return response.set_content(to_text(listing_of(files)), "application/json");
    for (const auto& [path, bytes] : files) {
      if (request.path == fmt::format("/{}/resolve/{}/{}", repository, id, path))
        return response.set_content(bytes, "application/octet-stream");
    }
  }
  response.status = 401;
}

}  // namespace anfe::test
