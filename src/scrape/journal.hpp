#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "anfe/base/database.hpp"

namespace anfe::scrape {

/// What runs on one folder have learnt, as text by topic and key. Each `put` survives a kill.
/// One process at a time has a folder's journal; for another, the constructor throws.
class Journal {
 public:
  explicit Journal(const fs::path& folder);

  std::optional<std::string> get(const std::string& topic, const std::string& key) const;

  /// In the order of their keys.
  std::vector<std::string> values(const std::string& topic) const;

  void put(const std::string& topic, const std::string& key, const std::string& value);
  void erase(const std::string& topic, const std::string& key);
  void erase(const std::string& topic);

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> lock_;
  Database database_;
};

}  // namespace anfe::scrape
