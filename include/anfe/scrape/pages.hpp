#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "anfe/net/url.hpp"

namespace anfe::scrape {

inline constexpr std::size_t max_page_bytes = 4'000'000;

enum class PageKind {
  foreign,   ///< no `#mw-content-text`: not from a wiki
  other,     ///< a wiki page of none of the kinds below
  category,  ///< a list of pages
  person,
  work,  ///< a drama or a film
};

struct CastMember {
  std::string link;
  std::string thumbnail;
};

/// What a page says. Links and images are as it writes them, so perhaps relative. Placeholder images, and
/// links to files, to missing pages and into the wiki's other namespaces, are left out.
struct WikiPage {
  PageKind kind = PageKind::foreign;
  std::string title;
  std::string image;                    ///< the photo or the poster
  std::string birth_date;               ///< ISO, perhaps partial or empty
  std::vector<std::string> categories;  ///< names, such as "Actors"
  std::vector<std::string> works;       ///< links to a person's dramas and films
  std::vector<CastMember> cast;
  std::vector<std::string> members;  ///< links to a category's pages
  std::string next_page;             ///< link to the rest of the category
};

/// Accepts any bytes. Throws `TooLarge` for a page that is too long, is nested too deeply, or needs time or
/// memory out of proportion to its length.
WikiPage parse_page(std::string_view html);

/// The title of the page at `url`, with spaces. `site` is the URL that titles are appended to.
std::string title_of(const Url& url, const Url& site);

/// The full image of which `url` is a MediaWiki thumbnail; any other URL comes back as it is.
std::string original_image(const std::string& url);

bool is_placeholder(std::string_view image_url);

}  // namespace anfe::scrape
