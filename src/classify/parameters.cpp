#include "anfe/classify/parameters.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "anfe/base/error.hpp"
#include "anfe/base/text.hpp"

namespace anfe {
namespace {

constexpr std::size_t max_numbers = 50;

std::string in_words(const Parameters::Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return '"' + *text + '"';
  return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

[[noreturn]] void refuse(std::string_view name, std::string_view wanted, const Parameters::Value& given) {
  throw Error("'{}' takes {}, not {:.60}", name, wanted, in_words(given));
}

double checked_number(std::string_view name, const Parameters::Value& value, double lowest, double highest) {
  std::optional<double> number;
  if (const auto* integer = std::get_if<std::int64_t>(&value)) number = *integer;
  if (const auto* real = std::get_if<double>(&value)) number = *real;
  if (number >= lowest && number <= highest) return *number;
  refuse(name, fmt::format("a number from {} to {}", lowest, highest), value);
}

}  // namespace

void Parameters::set(const std::string& name, Value value) {
  const auto entry = std::ranges::find(entries_, name, &Entry::name);
  if (entry == entries_.end()) {
    entries_.push_back({name, std::move(value)});
  } else {
    entry->value = std::move(value);
  }
}

const Parameters::Value* Parameters::find(std::string_view name) const {
  const auto entry = std::ranges::find(entries_, name, &Entry::name);
  return entry == entries_.end() ? nullptr : &entry->value;
}

double Parameters::number(std::string_view name, double fallback, double lowest, double highest) const {
  const Value* value = find(name);
  return value ? checked_number(name, *value, lowest, highest) : fallback;
}

int Parameters::integer(std::string_view name, int fallback, int lowest, int highest) const {
  const Value* value = find(name);
  if (!value) return fallback;
  const auto* given = std::get_if<std::int64_t>(value);
  if (given && *given >= lowest && *given <= highest) return *given;
  refuse(name, fmt::format("a whole number from {} to {}", lowest, highest), *value);
}

bool Parameters::flag(std::string_view name, bool fallback) const {
  const Value* value = find(name);
  if (!value) return fallback;
  if (const auto* given = std::get_if<bool>(value)) return *given;
  refuse(name, "true or false", *value);
}

std::string Parameters::text(std::string_view name, const std::string& fallback) const {
  const Value* value = find(name);
  if (!value) return fallback;
  if (const auto* given = std::get_if<std::string>(value)) return *given;
  refuse(name, "a name in quotes", *value);
}

std::vector<double> Parameters::numbers(std::string_view name, double fallback, double lowest,
                                        double highest) const {
  const auto* list = std::get_if<std::vector<double>>(find(name));
  if (!list) return {number(name, fallback, lowest, highest)};
  if (list->empty() || list->size() > max_numbers)
    refuse(name, fmt::format("1 to {} numbers", max_numbers), *list);
  std::vector<double> checked;
  checked.reserve(list->size());
  for (const double item : *list) checked.push_back(checked_number(name, item, lowest, highest));
  return checked;
}

void Parameters::check_names(const std::vector<std::string>& known) const {
  for (const Entry& entry : entries_) {
    if (std::ranges::count(known, entry.name) == 0)
      throw Error("unknown key '{}'; the keys here are {}", entry.name, join(known));
  }
}

std::string to_string(const Parameters& parameters) {
  std::vector<std::string> assignments;
  for (const auto& [name, value] : parameters.entries())
    assignments.push_back(name + " = " + in_words(value));
  return join(assignments);
}

}  // namespace anfe
