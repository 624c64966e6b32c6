#include "anfe/scrape/scrape.hpp"

#include "anfe/base/notes.hpp"
#include "anfe/base/text.hpp"
#include "crawl.hpp"
#include "live_site.hpp"
#include "saved_pages.hpp"

namespace anfe::scrape {
namespace {

using Skipped = std::map<std::string, std::size_t>;

Url site_of(const Options& options) {
  const auto site = Url::parse(options.site + (options.site.ends_with('/') ? "" : "/"));
  if (!site || site->target() != site->path() || !site->path().ends_with('/'))
    throw UsageError("`site` takes an http or https URL without a query or a user name, not '{}'",
                     options.site);
  return *site;
}

Skipped crawl_categories(const Options& options, LiveSite& wiki, Collection& collection) {
  const Roster roster = wiki.read_categories();
  Crawl crawl(options, roster, wiki, collection);
  crawl.add_works(crawl.add_photos());
  crawl.check_photos_found();
  return crawl.skipped();
}

Skipped crawl_list(const Options& options, const ImageList& list, LiveSite& wiki, Collection& collection) {
  Crawl crawl(options, list.roster, wiki, collection);
  crawl.add_listed_photos(list);
  Skipped skipped = crawl.skipped();
  if (list.unusable_records > 0) skipped["record without a page or an image"] = list.unusable_records;
  return skipped;
}

Skipped crawl_saved(const Options& options, SavedPages& pages, Collection& collection) {
  const Roster roster = pages.roster();
  Crawl crawl(options, roster, pages, collection);
  crawl.add_photos();
  crawl.add_works(pages.works());
  crawl.check_photos_found();
  return crawl.skipped();
}

}  // namespace

Summary collect(const Options& options) {
  if (!options.image_list.empty() && !options.saved.empty())
    throw UsageError("`list` and `saved` cannot be combined");
  const Url site = site_of(options);
  std::optional<ImageList> list;
  std::optional<SavedPages> saved;
  if (!options.image_list.empty()) list = read_image_list(options.image_list, site);
  if (!options.saved.empty()) saved.emplace(options.saved, site);

  Journal journal(options.folder);
  Collection collection(options.folder, journal);
  note("The images belong to their owners. Use them only as the site's terms and your law allow.");
  Skipped skipped;
  try {
    if (saved) {
      skipped = crawl_saved(options, *saved, collection);
    } else {
      LiveSite wiki(site, options, journal);
      skipped =
          list ? crawl_list(options, *list, wiki, collection) : crawl_categories(options, wiki, collection);
    }
  } catch (const Refused& refusal) {
    collection.save();
    throw Refused(
        "{}. The progress is kept in {} ({}). anfe-scrape does not get round a refusal: use a local "
        "folder of photos as the dataset, or pages from your browser with `saved`",
        refusal.what(), options.folder, count_of(collection.size(), "image"));
  } catch (const NoPhotos&) {
    journal.erase("page");  // so that a later run, or a later version, reads them again
    throw;
  } catch (...) {
    collection.save();
    throw;
  }
  Summary summary = collection.save();
  summary.skipped = std::move(skipped);
  return summary;
}

std::string to_text(const Summary& summary) {
  std::string text = fmt::format("photos: {}\nposters: {}\ncast thumbnails: {}\nflagged for review: {}\n",
                                 summary.photos, summary.posters, summary.cast_thumbnails, summary.flagged);
  for (const auto& [reason, count] : summary.skipped) text += fmt::format("skipped, {}: {}\n", reason, count);
  return text;
}

}  // namespace anfe::scrape
