#include "html.hpp"

#include <gumbo.h>

#include <algorithm>
#include <csetjmp>
#include <ctime>
#include <memory_resource>

#include "anfe/base/error.hpp"
#include "anfe/base/progress.hpp"
#include "anfe/base/text.hpp"

namespace anfe::scrape {
namespace {

constexpr int max_depth = 256;

/// Runs gumbo within a budget that is linear in the page's length. Gumbo has no limits of its own: deep
/// nesting and long lists of attributes take it quadratic time, unclosed tags quadratic memory, and it frees
/// its tree by recursion. But it allocates at every tag, so the allocator can call it off.
class BoundedParser {
 public:
  explicit BoundedParser(std::string_view html)
      : html_(html), bytes_left_(1'000'000 + 100 * html.size()), seconds_(0.5 + 1e-6 * html.size()) {}

  /// Null if the budget ran out. The tree lives as long as this object.
  const GumboNode* parse() {
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = allocate;
    options.deallocator = [](void* /*self*/, void* /*block*/) {};
    options.userdata = this;
    options.max_errors = 0;
    // An exception cannot pass through C. The jump leaks nothing, as all memory is the arena's.
    if (setjmp(way_out_) != 0) return nullptr;
    return gumbo_parse_with_options(&options, html_.data(), html_.size())->root;
  }

 private:
  /// This bounds a run of text and the stack of open tags, and so the work between two allocations.
  static constexpr std::size_t max_block_bytes = 600'000;

  static void* allocate(void* self, std::size_t size) {
    auto& parser = *static_cast<BoundedParser*>(self);
    if (size > std::min(max_block_bytes, parser.bytes_left_) || parser.out_of_time())
      std::longjmp(parser.way_out_, 1);
    parser.bytes_left_ -= size;
    return parser.arena_.allocate(std::max<std::size_t>(size, 1));
  }

  /// Processor time decides, so that a busy machine refuses no page. The wall clock is cheaper to ask.
  bool out_of_time() const {
    return watch_.seconds() > seconds_ && std::clock() - start_ > seconds_ * CLOCKS_PER_SEC;
  }

  std::string html_;
  std::size_t bytes_left_;
  double seconds_;
  Stopwatch watch_;
  std::clock_t start_ = std::clock();
  std::pmr::monotonic_buffer_resource arena_;
  std::jmp_buf way_out_{};
};

template <typename Item>
std::span<Item* const> items_of(const GumboVector& vector) {
  return {reinterpret_cast<Item* const*>(vector.data), vector.length};
}

void flatten(const GumboNode& source, int depth, std::vector<Node>& nodes) {
  if (source.type == GUMBO_NODE_TEXT || source.type == GUMBO_NODE_WHITESPACE)
    nodes.push_back({.text = source.v.text.text});
  if (source.type != GUMBO_NODE_ELEMENT) return;
  const GumboElement& element = source.v.element;
  if (element.tag == GUMBO_TAG_SCRIPT || element.tag == GUMBO_TAG_STYLE) return;
  if (depth > max_depth) throw TooLarge("the page is nested more than {} deep", max_depth);

  const std::size_t position = nodes.size();
  nodes.push_back({.tag = element.tag == GUMBO_TAG_UNKNOWN ? "?" : gumbo_normalized_tagname(element.tag)});
  for (const auto* attribute : items_of<GumboAttribute>(element.attributes))
    nodes.back().attributes.emplace(attribute->name, attribute->value);
  for (const auto* child : items_of<GumboNode>(element.children)) flatten(*child, depth + 1, nodes);
  nodes[position].descendants = nodes.size() - position - 1;
}

}  // namespace

std::string_view Node::attribute(std::string_view name) const {
  const auto found = attributes.find(name);
  return found == attributes.end() ? std::string_view() : found->second;
}

bool Node::is(std::string_view selector) const {
  if (selector.starts_with('#')) return attribute("id") == selector.substr(1);
  const std::string_view wanted_tag = selector.substr(0, selector.find('.'));
  if (tag.empty() || (!wanted_tag.empty() && wanted_tag != tag)) return false;
  return std::ranges::all_of(split(selector.substr(wanted_tag.size()), "."), [&](std::string_view wanted) {
    return std::ranges::count(split(attribute("class"), " \t\n"), wanted) > 0;
  });
}

std::vector<Node> parse_html(std::string_view html) {
  BoundedParser parser(html);
  const GumboNode* root = parser.parse();
  if (!root) throw TooLarge("the page's markup is too tangled to read");
  std::vector<Node> nodes;
  flatten(*root, 1, nodes);
  return nodes;
}

const Node* find(Nodes nodes, std::string_view selector) {
  const auto found = std::ranges::find_if(nodes, [&](const Node& node) { return node.is(selector); });
  return found == nodes.end() ? nullptr : &*found;
}

Nodes inside(Nodes nodes, std::string_view selector) {
  const Node* found = find(nodes, selector);
  return found ? found->inside() : Nodes();
}

std::vector<const Node*> find_all(Nodes nodes, std::string_view selector) {
  std::vector<const Node*> found;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (!nodes[i].is(selector)) continue;
    found.push_back(&nodes[i]);
    i += nodes[i].descendants;
  }
  return found;
}

std::string text_of(Nodes nodes) {
  std::string text;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    text += nodes[i].is("br") ? " " : nodes[i].text;
    if (nodes[i].is("sup")) i += nodes[i].descendants;
  }
  const std::vector<std::string_view> words = split(trim(text), " \t\r\n");
  return join({words.begin(), words.end()}, " ");
}

}  // namespace anfe::scrape
