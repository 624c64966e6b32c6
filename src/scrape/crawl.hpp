#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <set>

#include "collection.hpp"
#include "image_list.hpp"
#include "roster.hpp"
#include "source.hpp"

namespace anfe::scrape {

/// No person's page showed a photo, so the site's markup is probably not what the scraper knows.
class NoPhotos : public Error {
 public:
  using Error::Error;
};

/// Decides which images go into the collection, and with which caption. Every run walks the same way from
/// the start; the source and the collection remember, so known steps cost no request.
class Crawl {
 public:
  Crawl(const Options& options, const Roster& roster, Source& source, Collection& collection);

  /// Each person's photo, from their page. Returns links to their dramas and films.
  std::vector<std::string> add_photos();

  /// The photos that the list names, in place of those on the pages.
  void add_listed_photos(const ImageList& list);

  /// The poster and the cast of each.
  void add_works(const std::vector<std::string>& links);

  /// Throws `NoPhotos` if `add_photos` has read pages, and none had a photo.
  void check_photos_found() const;

  /// Counts by reason.
  std::map<std::string, std::size_t> skipped() const;

 private:
  using Visit = std::function<void(const std::string& link)>;

  void visit_all(const std::string& stage, const std::vector<std::string>& links, const Visit& visit);
  void add_cast_member(const CastMember& member, const std::string& work);
  void add_image(const Caption& caption, const std::string& address);

  /// Nothing for someone whose images must not be taken.
  std::optional<Caption> admit(const std::string& person, const std::string& birth_date);

  void skip(const Unavailable& failure, const std::string& what);
  bool is_full() const { return options_.limit > 0 && collection_.size() >= options_.limit; }

  const Options& options_;
  const Roster& roster_;
  Source& source_;
  Collection& collection_;
  std::chrono::year_month_day today_;
  std::size_t pages_with_photo_ = 0;
  std::size_t pages_without_photo_ = 0;
  std::map<std::string, std::set<std::string>> skipped_;  // what was skipped, by reason
};

}  // namespace anfe::scrape
