#include "crawl.hpp"

#include "anfe/base/interrupt.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/base/text.hpp"
#include "anfe/dataset/age.hpp"

namespace anfe::scrape {
namespace {

constexpr std::size_t notes_for_each_reason = 10;
constexpr std::size_t pages_that_must_show_a_photo = 200;  // so that a hopeless crawl ends in minutes
constexpr const char* under_age = "under 18";

}  // namespace

Crawl::Crawl(const Options& options, const Roster& roster, Source& source, Collection& collection)
    : options_(options), roster_(roster), source_(source), collection_(collection), today_(date_today()) {}

std::vector<std::string> Crawl::add_photos() {
  std::vector<std::string> works;
  std::set<std::string> work_titles;
  visit_all("People", roster_.links(), [&](const std::string& link) {
    const WikiPage page = source_.page(link);
    for (const std::string& work : page.works) {
      if (work_titles.insert(source_.title(work)).second) works.push_back(work);
    }
    const std::string person = source_.title(link);
    if (page.kind == PageKind::work) {
      skipped_["not a person"].insert(person);
      return;
    }
    ++(page.image.empty() ? pages_without_photo_ : pages_with_photo_);
    if (pages_without_photo_ == pages_that_must_show_a_photo) check_photos_found();
    if (const auto caption = admit(person, page.birth_date)) add_image(*caption, page.image);
  });
  return works;
}

void Crawl::add_listed_photos(const ImageList& list) {
  visit_all("People", roster_.links(), [&](const std::string& link) {
    const std::string person = source_.title(link);
    if (list.children.contains(person)) {
      skipped_[under_age].insert(person);
    } else if (const auto caption = admit(person, source_.page(link).birth_date)) {
      for (const std::string& photo : list.photos.at(person)) add_image(*caption, photo);
    }
  });
}

void Crawl::add_works(const std::vector<std::string>& links) {
  if (options_.photos_only) return;
  visit_all("Titles", links, [&](const std::string& link) {
    const WikiPage page = source_.page(link);
    if (page.kind != PageKind::work) return;  // filmographies link to broadcasters too
    const std::string title = page.title.empty() ? source_.title(link) : printable(page.title);
    add_image({.kind = ImageKind::poster, .title = title}, page.image);
    for (const CastMember& member : page.cast) {
      if (!is_full()) add_cast_member(member, title);
    }
  });
}

void Crawl::check_photos_found() const {
  if (pages_with_photo_ > 0 || pages_without_photo_ == 0) return;
  if (pages_without_photo_ == 1 && collection_.size() > 0) return;  // one person may well have none
  throw NoPhotos(
      "found no photo on any person's page ({} read); the site may write its pages in a form that "
      "anfe-scrape does not know",
      pages_without_photo_);
}

std::map<std::string, std::size_t> Crawl::skipped() const {
  std::map<std::string, std::size_t> counts;
  for (const auto& [reason, things] : skipped_) counts[reason] = things.size();
  return counts;
}

void Crawl::visit_all(const std::string& stage, const std::vector<std::string>& links, const Visit& visit) {
  if (links.empty() || is_full()) return;
  note("{}: {} to go through", stage, count_of(links.size(), "page"));
  std::size_t total = links.size();
  Progress progress(stage, total);
  for (const std::string& link : links) {
    stop_if_interrupted();
    if (is_full()) return;
    const std::size_t steps_before = source_.steps();
    try {
      visit(link);
    } catch (const Unavailable& failure) {
      skip(failure, source_.title(link));
    }
    // What an earlier run did takes no time, and would make the time left look too short.
    source_.steps() == steps_before ? progress.set_total(--total) : progress.advance();
  }
}

void Crawl::add_cast_member(const CastMember& member, const std::string& work) {
  std::string person = source_.title(member.link);
  try {
    const WikiPage page = source_.page(member.link);
    // The link may be an old spelling that the wiki redirects.
    if (!roster_.contains(person) && !page.title.empty()) person = printable(page.title);
    if (page.kind != PageKind::person && (page.kind == PageKind::work || !roster_.contains(person))) {
      skipped_["not a person"].insert(person);
    } else if (auto caption = admit(person, page.birth_date)) {
      caption->kind = ImageKind::cast;
      caption->title = work;
      add_image(*caption, member.thumbnail);
    }
  } catch (const Unavailable& failure) {
    skip(failure, person);
  }
}

void Crawl::add_image(const Caption& caption, const std::string& address) {
  if (address.empty()) {
    skipped_["no image on the page"].insert(caption.person + caption.title);
    return;
  }
  try {
    if (!is_full()) collection_.add(caption, address, source_);
  } catch (const Unavailable& failure) {
    skip(failure, address);
  }
}

std::optional<Caption> Crawl::admit(const std::string& person, const std::string& birth_date) {
  if (may_be_minor(birth_date, today_) || (birth_date.empty() && options_.need_birth_date)) {
    skipped_[birth_date.empty() ? "no birth date" : under_age].insert(person);
    return std::nullopt;
  }
  return Caption{.person = person,
                 .label = roster_.label(person),
                 .flag = roster_.flag(person),
                 .birth_date = birth_date};
}

void Crawl::skip(const Unavailable& failure, const std::string& what) {
  std::set<std::string>& things = skipped_[failure.reason];
  if (things.insert(what).second && things.size() <= notes_for_each_reason)
    note("skipped {}", failure.what());
}

}  // namespace anfe::scrape
