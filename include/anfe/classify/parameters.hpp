#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace anfe {

/// A classifier's own settings, such as `{{"shrinkage", 0.5}}`. docs/comparison.md lists them.
class Parameters {
 public:
  using Value = std::variant<bool, std::int64_t, double, std::string, std::vector<double>>;
  struct Entry {
    std::string name;
    Value value;
  };

  Parameters() = default;
  Parameters(std::initializer_list<Entry> entries) : entries_(entries) {}

  void set(const std::string& name, Value value);
  bool has(std::string_view name) const { return find(name) != nullptr; }
  bool empty() const { return entries_.empty(); }

  /// In the order in which they were given.
  const std::vector<Entry>& entries() const { return entries_; }

  // Each gives `fallback` for an absent name, and throws if the value is of another type or out of bounds.
  double number(std::string_view name, double fallback, double lowest, double highest) const;
  int integer(std::string_view name, int fallback, int lowest, int highest) const;
  bool flag(std::string_view name, bool fallback) const;
  std::string text(std::string_view name, const std::string& fallback) const;

  /// One number, or a short list of them.
  std::vector<double> numbers(std::string_view name, double fallback, double lowest, double highest) const;

  /// Throws for a name that is not among `known`, so that a misspelt one is never ignored.
  void check_names(const std::vector<std::string>& known) const;

 private:
  const Value* find(std::string_view name) const;

  std::vector<Entry> entries_;
};

/// For messages and cache keys.
std::string to_string(const Parameters& parameters);

}  // namespace anfe
