#pragma once

#include <filesystem>
#include <map>

#include "roster.hpp"
#include "source.hpp"

namespace anfe::scrape {

/// Pages that a browser saved, each with its folder of images. It never uses the network.
/// Links are titles, and images are paths.
class SavedPages : public Source {
 public:
  /// `paths` are HTML files, or folders to search for them.
  SavedPages(const std::vector<std::filesystem::path>& paths, Url site);

  /// Everyone whose page was saved, by the categories on that page and by any saved category list.
  Roster roster() const;

  std::vector<std::string> works() const;

  WikiPage page(const std::string& link) override;
  std::string title(const std::string& link) const override { return link; }
  std::string image(const std::string& address) override;
  std::string full_size(const std::string& address) override { return address; }
  std::size_t steps() const override { return images_read_; }

 private:
  void read_folder(const std::filesystem::path& folder);
  void read_page(const std::filesystem::path& file);
  std::string linked_title(const std::string& href) const;
  std::string locate_image(const std::filesystem::path& page_file, const std::string& source);

  Url site_;
  std::map<std::string, WikiPage> pages_;  // by title
  std::vector<WikiPage> lists_;
  std::map<std::string, std::filesystem::path> images_;  // the only files that `image` reads, by address
  std::size_t images_read_ = 0;
};

}  // namespace anfe::scrape
