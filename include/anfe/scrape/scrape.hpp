#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "anfe/base/error.hpp"

namespace anfe::scrape {

/// The site does not want this crawler. What was fetched until then is kept.
class Refused : public Error {
 public:
  using Error::Error;
  int exit_status() const override { return 3; }
};

struct Options {
  std::filesystem::path folder;
  std::string site = "https://asianwiki.com";  ///< a page's title is appended to this
  double delay = 2;                            ///< seconds between requests
  double timeout = 60;                         ///< seconds for one response
  std::size_t limit = 0;                       ///< stop when the folder has this many images; 0: never
  bool photos_only = false;                    ///< no posters and no cast thumbnails
  bool need_birth_date = false;                ///< skip people whose age is unknown
  bool retry_failed = false;                   ///< ask again for what earlier runs found missing or broken
  std::filesystem::path image_list;            ///< the authors' JSON, in place of the categories
  std::vector<std::filesystem::path> saved;    ///< HTML files or folders of them, in place of the network
};

/// All but `skipped` describe the whole folder, with what earlier runs put there.
struct Summary {
  std::size_t photos = 0;
  std::size_t posters = 0;
  std::size_t cast_thumbnails = 0;
  std::size_t flagged = 0;                     ///< images of people without a sure label
  std::map<std::string, std::size_t> skipped;  ///< people, pages and images, by reason
};

/// Fills the folder with images and a manifest.csv, carrying on from any earlier run. The manifest is
/// also written when this throws.
Summary collect(const Options& options);

/// One line for each count.
std::string to_text(const Summary& summary);

}  // namespace anfe::scrape
