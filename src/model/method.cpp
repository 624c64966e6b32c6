#include "anfe/model/method.hpp"

#include <utility>

#include "anfe/weights/hub_name.hpp"

namespace anfe {
namespace {

/// The first slash that is not the one within an `hf:OWNER/NAME`.
std::size_t end_of_embedder(std::string_view key) {
  bool is_in_owner = is_hub_name(key);
  for (std::size_t i = 0; i < key.size(); ++i) {
    if (key[i] == '+') is_in_owner = is_hub_name(key.substr(i + 1, hub_name_prefix.size()));
    if (key[i] == '/' && !std::exchange(is_in_owner, false)) return i;
  }
  return key.size();
}

}  // namespace

std::string Method::key() const {
  const std::string key = fmt::format("{}/{}/{}", embedder, rule, to_string(size));
  return train_dataset.empty() ? key : key + "/" + train_dataset;
}

Method parse_method(std::string_view key) {
  const std::size_t end = end_of_embedder(key);
  const std::vector<std::string_view> words = split(key.substr(end), "/");
  if (end == 0 || words.empty())
    throw UsageError("'{}' is not EMBEDDER/RULE/SIZE, such as dlib/mean/200", key);
  Method method{lower_case(key.substr(0, end)), lower_case(words[0])};
  if (words.size() > 1) method.size = parse_size(words[1]);
  if (words.size() > 2)
    method.train_dataset = key.substr(words[1].end() - key.begin() + 1);  // it may hold slashes
  return method;
}

}  // namespace anfe
