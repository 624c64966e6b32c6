#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace anfe::scrape {

struct Node;

/// A stretch of a document, in reading order: each element is followed by what it holds.
using Nodes = std::span<const Node>;

/// An element or a piece of text. It is valid only in its place in the list that `parse_html` returns.
struct Node {
  std::string tag;  ///< empty for text
  std::string text;
  std::map<std::string, std::string, std::less<>> attributes;
  std::size_t descendants = 0;

  Nodes inside() const { return {this + 1, descendants}; }

  /// Empty if the element lacks it.
  std::string_view attribute(std::string_view name) const;

  /// `selector` is one of `tag`, `#id` and `.class`, or a tag with classes: `div.thumb.tright`.
  bool is(std::string_view selector) const;
};

/// The document without comments, scripts and styles. Throws `TooLarge` as `parse_page` describes.
std::vector<Node> parse_html(std::string_view html);

/// The first match, or null.
const Node* find(Nodes nodes, std::string_view selector);

/// What the first match holds; empty if there is none.
Nodes inside(Nodes nodes, std::string_view selector);

/// The matches that are not within another match. So looking into each visits no node twice.
std::vector<const Node*> find_all(Nodes nodes, std::string_view selector);

/// The text, with single spaces, and without footnote marks.
std::string text_of(Nodes nodes);

}  // namespace anfe::scrape
