#include "anfe/base/json.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "anfe/base/digest.hpp"
#include "anfe/base/text.hpp"

namespace anfe {
namespace {

constexpr std::size_t max_keys = 10'000;

/// Builds the document, and stops at what would exhaust the stack, take quadratic time or be ambiguous.
class CheckedBuilder : public nlohmann::json_sax<Json> {
 public:
  Json document;

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(std::int64_t value) override { return add(value); }
  bool number_unsigned(std::uint64_t value) override { return add(value); }
  bool number_float(double value, const std::string& /*text*/) override { return add(value); }
  bool string(std::string& value) override { return add(std::move(value)); }
  bool binary(Json::binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(true); }
  bool start_array(std::size_t /*size*/) override { return open(false); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    std::vector<std::string>& keys = open_.back().keys;
    if (keys.size() == max_keys) throw Error("an object has more than {} keys", max_keys);
    keys.push_back(std::move(name));
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    throw Error("not valid JSON: {:.200}", cause_of(error));
  }

 private:
  struct Container {
    bool is_object;
    std::vector<std::string> keys;
    Json::array_t values;
  };

  bool add(Json value) {
    if (open_.empty()) {
      document = std::move(value);
    } else {
      open_.back().values.push_back(std::move(value));
    }
    return true;
  }

  bool open(bool is_object) {
    if (open_.size() == max_json_depth)
      throw Error("nested deeper than the limit of {} levels", max_json_depth);
    open_.push_back({is_object});
    return true;
  }

  // An ordered object copies all its values whenever it grows, so it is filled once, at its full size.
  bool close() {
    Container done = std::move(open_.back());
    open_.pop_back();
    if (!done.is_object) return add(std::move(done.values));
    Json::object_t object;
    object.reserve(done.keys.size());
    std::unordered_set<std::string_view> seen;
    for (std::size_t i = 0; i < done.keys.size(); ++i) {
      if (!seen.insert(done.keys[i]).second)
        throw Error("the key '{:.100}' stands twice in one object", done.keys[i]);
      object.emplace_back(done.keys[i], std::move(done.values[i]));
    }
    return add(std::move(object));
  }

  std::vector<Container> open_;
};

void write_indented(const Json& json, const std::string& indent, std::string& text) {
  const bool flat = json.is_array() && std::ranges::none_of(json, &Json::is_structured);
  if (!json.is_structured() || json.empty() || flat) {
    text += to_text(json);
    return;
  }
  const std::string deeper = indent + "  ";
  text += json.is_array() ? '[' : '{';
  for (auto item = json.begin(); item != json.end(); ++item) {
    text += (item == json.begin() ? "\n" : ",\n") + deeper;
    if (json.is_object()) text += to_text(item.key()) + ": ";
    write_indented(*item, deeper, text);
  }
  text += "\n" + indent + (json.is_array() ? ']' : '}');
}

}  // namespace

Json parse_json(std::string_view text, std::string_view source) {
  CheckedBuilder builder;
  with_context(source, [&] {
    Json::sax_parse(text, &builder, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
  });
  return std::move(builder.document);
}

std::string to_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string to_indented_text(const Json& json) {
  std::string text;
  write_indented(json, "", text);
  return text + "\n";
}

void check_format(const Json& document, int version) {
  if (!document.is_object()) throw Error("it is not a JSON object");
  if (document.contains("format") && document["format"] != version) {
    throw Error("its format is {}, and this version of ANFE reads format {}", to_text(document["format"]),
                version);
  }
}

void check_keys(const Json& object, const std::vector<std::string>& known) {
  for (const auto& entry : object.get_ref<const Json::object_t&>()) {
    if (std::ranges::find(known, entry.first) == known.end()) {
      throw Error("unknown key '{}'; the keys here are {}", entry.first, join(known));
    }
  }
}

void set_path(Json& record, const std::string& path) {
  record["path"] = path;
  if (!is_utf8(path)) record["path_hex"] = to_hex(path);
}

double shortest(float value) { return parse_number(fmt::to_string(value)).value_or(value); }

std::string_view cause_of(const Json::exception& error) {
  const std::string_view text = error.what();
  return text.substr(text.find("] ") + 2);
}

}  // namespace anfe
