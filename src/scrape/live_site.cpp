#include "live_site.hpp"

#include <set>

#include "anfe/base/interrupt.hpp"
#include "anfe/base/json.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/scrape/file_name.hpp"

namespace anfe::scrape {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CastMember, link, thumbnail)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WikiPage, kind, title, image, birth_date, categories, works, cast, members,
                                   next_page)

namespace {

using Cause = Unavailable::Cause;

constexpr std::size_t max_denials_in_a_row = 5;
constexpr std::size_t max_category_pages = 5'000;

Url url_of(const std::string& text) {
  if (const auto url = Url::parse(text)) return *url;
  throw Unavailable(Cause::rule, "not a web address", text.substr(0, 200) + ": not an http or https URL");
}

void require_success(const Fetched& fetched) {
  if (fetched.response.status == 200) return;
  const std::string status = fmt::format("HTTP {}", fetched.response.status);
  throw Unavailable(Cause::lasting, status, fetched.url.text() + ": " + status);
}

/// Drops links that leave the wiki. An image may lie anywhere; one that is no URL fails when it is fetched.
void make_absolute(WikiPage& page, const Url& base) {
  const auto link = [&](std::string& href) {
    const auto url = base.resolve(href);
    href = !href.empty() && url && url->origin() == base.origin() ? url->text() : "";
  };
  const auto image = [&](std::string& source) {
    if (const auto url = base.resolve(source); url && !source.empty()) source = url->text();
  };
  link(page.next_page);
  image(page.image);
  for (std::vector<std::string>* links : {&page.works, &page.members}) {
    std::ranges::for_each(*links, link);
    std::erase(*links, "");
  }
  for (CastMember& member : page.cast) {
    link(member.link);
    image(member.thumbnail);
  }
  std::erase_if(page.cast, [](const CastMember& member) { return member.link.empty(); });
}

}  // namespace

LiveSite::LiveSite(const Url& site, const Options& options, Journal& journal)
    : site_(site), journal_(journal), fetcher_(site, options) {
  if (options.retry_failed) journal_.erase("failure");
}

template <typename Fetch>
auto LiveSite::unless_failed(const std::string& key, const Fetch& fetch) {
  if (const auto reason = journal_.get("failure", key))
    throw Unavailable(Cause::lasting, *reason, fmt::format("{}: {}, when last tried", key, *reason));
  try {
    return fetch();
  } catch (const Unavailable& failure) {
    if (failure.cause == Cause::lasting) journal_.put("failure", key, failure.reason);
    throw;
  }
}

Roster LiveSite::read_categories() {
  Roster roster;
  Progress progress("Lists", 0);
  for (const Label label : both_labels) read_category(label, roster, progress);
  if (roster.empty()) throw Error("{}: the two category lists name nobody", site_.text());
  return roster;
}

void LiveSite::read_category(Label label, Roster& roster, Progress& progress) {
  std::set<std::string> visited;
  std::string link = site_.text() + "Category:" + category_of(label);
  while (!link.empty() && visited.insert(link).second) {
    stop_if_interrupted();
    if (visited.size() > max_category_pages)
      throw Error("{}: the list has more than {} pages", link, max_category_pages);
    try {
      const WikiPage list = read_page(url_of(link), link);
      for (const std::string& member : list.members) roster.add(title(member), member, label);
      link = list.next_page;
    } catch (const Unavailable& failure) {
      if (failure.cause != Cause::rule) throw Error("cannot read a category list: {}", failure.what());
      if (visited.size() == 1) throw Refused("{}", failure.what());
      warn("the list of {} is incomplete: {}", category_of(label), failure.what());
      return;
    }
    progress.advance();
  }
}

WikiPage LiveSite::page(const std::string& link) {
  const std::string key = site_.text() + title(link);  // one page has many spellings
  return unless_failed(key, [&] { return read_page(url_of(link), key); });
}

WikiPage LiveSite::read_page(const Url& url, const std::string& key) {
  if (const auto known = journal_.get("page", key)) return nlohmann::json::parse(*known).get<WikiPage>();
  const Fetched fetched = fetcher_.get(url, Content::page);
  require_success(fetched);
  WikiPage page;
  try {
    page = parse_page(fetched.response.body);
  } catch (const TooLarge& error) {
    throw Unavailable(Cause::lasting, "too large", url.text() + ": " + error.what());
  }
  if (page.kind == PageKind::foreign)
    throw Unavailable(Cause::passing, "not a wiki page", url.text() + ": not a wiki page");
  make_absolute(page, fetched.url);
  journal_.put("page", key, anfe::to_text(Json(nlohmann::json(page))));
  return page;
}

std::string LiveSite::title(const std::string& link) const { return title_of(url_of(link), site_); }

std::string LiveSite::image(const std::string& address) {
  const Url url = url_of(address);
  return unless_failed(url.text(), [&] { return fetch_image(url); });
}

std::string LiveSite::fetch_image(const Url& url) {
  Fetched fetched = fetcher_.get(url, Content::image);
  if (fetched.response.status == 401 || fetched.response.status == 403) count_denial(url);
  require_success(fetched);
  if (image_extension(fetched.response.body).empty())
    throw Unavailable(Cause::lasting, "not an image", url.text() + ": not an image");
  denied_images_.erase(url.origin());
  return std::move(fetched.response.body);
}

void LiveSite::count_denial(const Url& url) {
  std::vector<std::string>& denied = denied_images_[url.origin()];
  denied.push_back(url.text());
  if (denied.size() < max_denials_in_a_row) return;
  // The fault was not with these images, so a later run may ask for them again.
  for (const std::string& address : denied) journal_.erase("failure", address);
  const std::string message = fmt::format("{}: refused {} images in a row", url.origin(), denied.size());
  if (url.origin() == site_.origin()) throw Refused("{}", message);
  throw Unavailable(fetcher_.give_up_on(url, message));
}

std::string LiveSite::full_size(const std::string& address) {
  // If robots.txt forbids the image that the page shows, asking for another version would get round it.
  const std::string original = original_image(address);
  return original != address && fetcher_.allows(url_of(address)) ? original : address;
}

}  // namespace anfe::scrape
