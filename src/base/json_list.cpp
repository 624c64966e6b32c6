#include "anfe/base/json_list.hpp"

#include <algorithm>
#include <cmath>

#include "anfe/base/interrupt.hpp"
#include "anfe/base/text.hpp"

namespace anfe {
namespace {

/// Sorts a document's characters into the list's items and the rest. It leaves the grammar to the parser.
class Splitter {
 public:
  using Visit = std::function<void(std::string_view item)>;

  Splitter(std::string_view key, Visit visit) : quoted_key_(to_text(key)), visit_(std::move(visit)) {}

  void add(char c) {
    const bool is_structure = !in_string_;
    if (c == '"' && !escaped_) in_string_ = !in_string_;
    escaped_ = in_string_ && c == '\\' && !escaped_;
    if (is_structure) depth_ += (c == '{' || c == '[') - (c == '}' || c == ']');

    if (!in_list_) {
      in_list_ = is_structure && c == '[' && depth_ == list_depth && follows_key();
      rest_ += c;
    } else if (depth_ < list_depth) {
      if (!trim(item_).empty()) finish_item();
      in_list_ = false;
      rest_ += c;
    } else if (is_structure && c == ',' && depth_ == list_depth) {
      finish_item();
    } else {
      item_ += c;
    }
  }

  const std::string& rest() const { return rest_; }
  std::size_t bytes_held() const { return rest_.size() + item_.size(); }

 private:
  static constexpr std::int64_t list_depth = 2;

  bool follows_key() const {
    const std::string_view before = trim(rest_);
    return before.ends_with(':') && trim(before.substr(0, before.size() - 1)).ends_with(quoted_key_);
  }

  void finish_item() {
    visit_(item_);
    item_.clear();
  }

  std::string quoted_key_;
  Visit visit_;
  std::string rest_;
  std::string item_;
  std::int64_t depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
  bool in_list_ = false;
};

void split_file(const fs::path& path, Splitter& splitter) {
  InputFile file(path);
  std::vector<char> block(1 << 20);
  while (const std::size_t count = file.read(block)) {
    stop_if_interrupted();
    for (const char c : std::span(block).first(count)) splitter.add(c);
    if (splitter.bytes_held() > max_json_bytes)
      throw TooLarge("{}: has a part above the limit of {}", path, size_in_words(max_json_bytes));
  }
}

}  // namespace

Json read_json_without_items(const fs::path& path, std::string_view key) {
  Splitter splitter(key, [](std::string_view /*item*/) {});
  split_file(path, splitter);
  return parse_json(splitter.rest(), path.native());
}

void for_each_json_item(const fs::path& path, std::string_view key,
                        const std::function<void(const Json&)>& visit) {
  std::size_t number = 0;
  Splitter splitter(key, [&](std::string_view item) {
    visit(parse_json(item, fmt::format("item {} of '{}'", ++number, key)));
  });
  split_file(path, splitter);
}

JsonListWriter::JsonListWriter(const fs::path& path, Access access, const Json& document,
                               std::string_view key)
    : file_(path, access) {
  const std::string closed = to_indented_text(document);
  const std::string left_open = closed.substr(0, closed.rfind("\n}"));
  file_.write(fmt::format("{},\n  {}: [", left_open, to_text(key)));
}

void JsonListWriter::add(std::string_view item) {
  file_.write(is_empty_ ? "\n    " : ",\n    ");
  file_.write(item);
  is_empty_ = false;
}

void JsonListWriter::commit() {
  file_.write("\n  ]\n}\n");
  file_.commit();
}

ObjectText::ObjectText(const Json& object) {
  const std::string in_braces = to_text(object);
  members_ = in_braces.substr(1, in_braces.size() - 2);
}

void ObjectText::add(std::string_view key, std::string_view value) {
  if (!empty()) members_ += ',';
  const bool needs_no_escape =
      std::ranges::all_of(key, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
  members_ += needs_no_escape ? '"' + std::string(key) + '"' : to_text(key);
  members_ += ':';
  members_ += value;
}

void ObjectText::add(std::string_view key, float value) {
  add(key, std::isfinite(value) ? fmt::to_string(value) : "null");
}

}  // namespace anfe
