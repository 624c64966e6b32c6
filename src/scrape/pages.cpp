#include "anfe/scrape/pages.hpp"

#include <algorithm>
#include <set>

#include "anfe/base/error.hpp"
#include "anfe/base/text.hpp"
#include "anfe/dataset/age.hpp"
#include "html.hpp"

namespace anfe::scrape {
namespace {

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// A title may hold a colon, so only the known namespaces count as such.
bool leads_to_article(const Node& link) {
  const std::string href = lower_case(percent_decode(link.attribute("href")));
  if (href.empty() || href.starts_with('#') || link.is(".new") || holds(href, "redlink=1")) return false;
  if (link.is(".external") || holds(href, "action=edit")) return false;
  if (holds(href, "oldid=")) return false;  // the footer "Retrieved from" stands within the last section
  for (const std::string space :
       {"file:", "image:", "category:", "special:", "template:", "user:", "talk:"}) {
    if (href.starts_with(space) || holds(href, "/" + space) || holds(href, "title=" + space)) return false;
  }
  return true;
}

void add_article_links(Nodes nodes, std::vector<std::string>& links) {
  for (const Node* link : find_all(nodes, "a")) {
    if (leads_to_article(*link)) links.emplace_back(link->attribute("href"));
  }
}

std::string source_of(const Node* image) {
  return !image || is_placeholder(image->attribute("src")) ? "" : std::string(image->attribute("src"));
}

/// What stands between an `h2` and the next.
struct Section {
  std::string heading;  ///< in lower case
  Nodes body;
};

std::vector<Section> sections_of(Nodes content) {
  const std::vector<const Node*> headings = find_all(content, "h2");
  std::vector<Section> sections;
  for (std::size_t i = 0; i < headings.size(); ++i) {
    const Nodes heading = headings[i]->inside(), headline = inside(heading, ".mw-headline");
    const Node* end = i + 1 < headings.size() ? headings[i + 1] : content.data() + content.size();
    sections.push_back(
        {lower_case(text_of(headline.empty() ? heading : headline)), {heading.data() + heading.size(), end}});
  }
  return sections;
}

void read_profile(Nodes section, WikiPage& page) {
  std::string born;
  for (const Node* item : find_all(section, "li")) {
    const std::string line = text_of(item->inside());
    const std::size_t colon = line.find(':');
    if (colon == std::string::npos) continue;
    const std::string label = lower_case(trim(line.substr(0, colon)));
    if (label == "drama" || label == "movie" || label == "tv movie") page.kind = PageKind::work;
    const bool is_birth = label == "born" || label == "birthdate" || label == "birth date";
    if ((is_birth || label == "name") && page.kind == PageKind::other) page.kind = PageKind::person;
    if (is_birth) born += line.substr(colon + 1) + " ";
  }
  if (page.birth_date.empty()) page.birth_date = parse_birth_date(born);
}

void read_cast(Nodes section, WikiPage& page) {
  for (const Node* table : find_all(section, "table")) {
    for (const Node* link : find_all(table->inside(), "a")) {
      const std::string thumbnail = source_of(find(link->inside(), "img"));
      if (!thumbnail.empty() && leads_to_article(*link))
        page.cast.push_back({std::string(link->attribute("href")), thumbnail});
    }
  }
}

void read_category(Nodes list, WikiPage& page) {
  page.kind = PageKind::category;
  for (const Node* part : find_all(list, ".mw-content-ltr")) add_article_links(part->inside(), page.members);
  for (const Node* link : find_all(list, "a")) {
    const std::string_view href = link->attribute("href");
    if (holds(href, "?pagefrom=") || holds(href, "&pagefrom=")) page.next_page = href;
  }
}

/// A framed picture stands on the right unless the page says otherwise.
bool is_figure_on_the_right(const Node& node) {
  if (!node.is("figure")) return false;
  if (node.is(".mw-halign-left") || node.is(".mw-halign-center") || node.is(".mw-halign-none")) return false;
  const std::string_view type = node.attribute("typeof");
  const bool is_bare = type == "mw:File" || type.ends_with("/Frameless");  // icons and flags
  return !is_bare;
}

/// MediaWiki frames a photo with a `div` up to version 1.39, and with a `figure` since.
std::string first_photo(Nodes content) {
  for (std::size_t i = 0; i < content.size(); ++i) {
    const Node& frame = content[i];
    if (!frame.is(".thumb.tright") && !is_figure_on_the_right(frame)) continue;
    const Node* image = find(frame.inside(), frame.is("figure") ? "img" : "img.thumbimage");
    if (image) return source_of(image);
    i += frame.descendants;
  }
  return "";
}

std::string heading_of(Nodes document) {
  for (const Nodes heading : {inside(inside(document, "article"), "h1"), inside(document, "#firstHeading")}) {
    if (!heading.empty()) return text_of(heading);
  }
  return text_of(inside(document, "h1"));
}

/// Namesakes are told apart by their year of birth, as in "Actor 12 (1979)".
std::string year_in_title(std::string_view title) {
  const std::size_t bracket = title.rfind('(');
  return bracket == std::string_view::npos ? "" : parse_birth_date(title.substr(bracket));
}

}  // namespace

WikiPage parse_page(std::string_view html) {
  if (html.size() > max_page_bytes)
    throw TooLarge("the page is longer than the limit of {}", size_in_words(max_page_bytes));
  const std::vector<Node> document = parse_html(html);
  const Node* content = find(document, "#mw-content-text");
  if (!content) return {};

  WikiPage page{
      .kind = PageKind::other, .title = heading_of(document), .image = first_photo(content->inside())};
  for (const Node* link : find_all(inside(document, "#mw-normal-catlinks"), "a")) {
    if (holds(percent_decode(link->attribute("href")), "Category:"))
      page.categories.push_back(text_of(link->inside()));
  }
  static const std::set<std::string> work_headings = {"movies", "drama series", "tv movies"};
  for (const Section& section : sections_of(content->inside())) {
    if (section.heading == "profile") read_profile(section.body, page);
    if (section.heading == "cast") read_cast(section.body, page);
    if (work_headings.contains(section.heading)) add_article_links(section.body, page.works);
  }
  if (const Node* list = find(content->inside(), "#mw-pages")) read_category(list->inside(), page);
  if (page.kind != PageKind::work && page.birth_date.empty()) page.birth_date = year_in_title(page.title);
  return page;
}

std::string title_of(const Url& url, const Url& site) {
  std::string path = url.path();
  path.erase(0, path.starts_with(site.path()) ? site.path().size() : 1);
  if (path.starts_with("index.php/")) path.erase(0, path.find('/') + 1);
  std::string title = url.query_field("title").value_or(percent_decode(path));
  std::ranges::replace(title, '_', ' ');
  return printable(title);
}

std::string original_image(const std::string& url) {
  constexpr std::string_view marker = "/images/thumb/";
  const std::size_t start = url.find(marker);
  if (start == std::string::npos) return url;
  const std::string rest = url.substr(start + marker.size());  // x/xy/Name.jpg/300px-Name.jpg
  if (split(rest, "/").size() != 4) return url;
  return url.substr(0, start) + "/images/" + rest.substr(0, rest.rfind('/'));
}

bool is_placeholder(std::string_view image_url) { return holds(lower_case(image_url), "no_image_available"); }

}  // namespace anfe::scrape
