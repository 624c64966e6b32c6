#include "anfe/model/method.hpp"

namespace anfe {

std::string Method::key() const { return fmt::format("{}/{}/{}", embedder, rule, to_string(size)); }

Method parse_method(std::string_view key) {
  const std::vector<std::string_view> words = split(key, "/");
  if (words.size() != 2 && words.size() != 3)
    throw UsageError("'{}' is not EMBEDDER/RULE/SIZE, such as dlib/mean/200", key);
  Method method{lower_case(words[0]), lower_case(words[1])};
  if (words.size() > 2) method.size = parse_size(words[2]);
  return method;
}

}  // namespace anfe
