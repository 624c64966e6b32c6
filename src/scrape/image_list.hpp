#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "anfe/net/url.hpp"
#include "roster.hpp"

namespace anfe::scrape {

/// The list of images that the paper's authors publish.
struct ImageList {
  Roster roster;
  std::map<std::string, std::vector<std::string>> photos;  ///< URLs, by person
  std::set<std::string> children;                          ///< anyone with a `KM` or `KF` record
  std::size_t unusable_records = 0;
};

/// The pages, and the images on the pages' own host, are taken to lie on `site`.
ImageList read_image_list(const std::filesystem::path& file, const Url& site);

}  // namespace anfe::scrape
