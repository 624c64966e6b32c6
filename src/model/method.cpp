#include "anfe/model/method.hpp"

namespace anfe {

std::string Method::key() const {
  const std::string key = fmt::format("{}/{}/{}", embedder, rule, to_string(size));
  return train_dataset.empty() ? key : key + "/" + train_dataset;
}

Method parse_method(std::string_view key) {
  const std::vector<std::string_view> words = split(key, "/");
  if (words.size() < 2) throw UsageError("'{}' is not EMBEDDER/RULE/SIZE, such as dlib/mean/200", key);
  Method method{lower_case(words[0]), lower_case(words[1])};
  if (words.size() > 2) method.size = parse_size(words[2]);
  if (words.size() > 3)
    method.train_dataset = key.substr(words[2].end() - key.begin() + 1);  // it may hold slashes
  return method;
}

}  // namespace anfe
