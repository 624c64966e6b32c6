#pragma once

#include <map>

#include "anfe/base/json.hpp"
#include "anfe/weights/hub_name.hpp"
#include "hub_file.hpp"
#include "tensor_subset.hpp"

namespace anfe {

/// One commit of a repository. Its files come from Hugging Face's own cache, or else from the hub.
class HubRepository {
 public:
  /// The commit that the cache has for the name, if it has all of `needed`; or else the hub's present one.
  HubRepository(const HubName& name, const std::vector<std::string>& needed);

  HubFile file(const std::string& path) const { return {repository_, commit_, path}; }
  bool has(const std::string& path) const { return digests_.contains(path); }

  /// The file's SHA-256, as the hub states it for large files. Empty if it does not.
  const std::string& sha256(const std::string& path) const { return digests_.at(path); }

  /// Empty if it is not known.
  const std::string& licence() const { return licence_; }

  RangeReader open(const std::string& path) const;
  Json read_json(const std::string& path) const;

 private:
  bool take_from_cache(const HubName& name, const std::vector<std::string>& needed);
  void ask_hub(const HubName& name);

  std::string repository_;
  std::string commit_;
  std::string licence_;
  std::map<std::string, std::string> digests_;  // by path
};

}  // namespace anfe
