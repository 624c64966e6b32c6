#pragma once

#include <functional>

#include "anfe/base/json.hpp"

// For a JSON file whose top object has one list that may be larger than memory. The limits of `read_json`
// hold for each item, and for the rest of the file.
namespace anfe {

/// The document, with nothing in the list under `key`. Errors start with the path.
Json read_json_without_items(const fs::path& path, std::string_view key);

/// Calls `visit` with each item of the list under `key`.
void for_each_json_item(const fs::path& path, std::string_view key,
                        const std::function<void(const Json&)>& visit);

/// Writes such a file, with the list last and an item on each line.
class JsonListWriter {
 public:
  /// `document` is an object with all else that the file holds.
  JsonListWriter(const fs::path& path, Access access, const Json& document, std::string_view key);

  /// `item` is JSON text.
  void add(std::string_view item);
  void commit();

 private:
  AtomicFile file_;
  bool is_empty_ = true;
};

/// A JSON object that is put together as text. For many small objects that is several times as fast as
/// `Json`.
class ObjectText {
 public:
  ObjectText() = default;

  /// Starts with the members of a JSON object.
  explicit ObjectText(const Json& object);

  /// `value` is JSON text.
  void add(std::string_view key, std::string_view value);

  /// As the shortest number that reads back as the same float.
  void add(std::string_view key, float value);

  bool empty() const { return members_.empty(); }
  std::string text() const { return '{' + members_ + '}'; }

 private:
  std::string members_;
};

}  // namespace anfe
