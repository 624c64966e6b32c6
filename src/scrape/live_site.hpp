#pragma once

#include "fetcher.hpp"
#include "journal.hpp"
#include "roster.hpp"
#include "source.hpp"

namespace anfe::scrape {

/// The wiki over HTTP. Pages and lasting failures go into the journal, and are never asked for again.
/// Links and images are absolute URLs.
class LiveSite : public Source {
 public:
  /// `site` ends with a slash.
  LiveSite(const Url& site, const Options& options, Journal& journal);

  /// Everyone in the two category lists.
  Roster read_categories();

  WikiPage page(const std::string& link) override;
  std::string title(const std::string& link) const override;
  std::string image(const std::string& address) override;
  std::string full_size(const std::string& address) override;
  std::size_t steps() const override { return fetcher_.requests(); }

 private:
  void read_category(Label label, Roster& roster, Progress& progress);
  WikiPage read_page(const Url& url, const std::string& key);
  std::string fetch_image(const Url& url);
  void count_denial(const Url& url);

  /// Runs `fetch`, unless it has failed for good under this key.
  template <typename Fetch>
  auto unless_failed(const std::string& key, const Fetch& fetch);

  Url site_;
  Journal& journal_;
  Fetcher fetcher_;
  std::map<std::string, std::vector<std::string>> denied_images_;  // those in a row, by origin
};

}  // namespace anfe::scrape
