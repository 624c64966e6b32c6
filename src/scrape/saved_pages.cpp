#include "saved_pages.hpp"

#include <algorithm>

#include "anfe/base/file.hpp"
#include "anfe/base/interrupt.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/base/text.hpp"
#include "anfe/base/walk.hpp"
#include "anfe/dataset/dataset.hpp"
#include "anfe/scrape/file_name.hpp"

namespace anfe::scrape {
namespace {

using Cause = Unavailable::Cause;

/// Browsers keep the images of `NAME.html` in `NAME_files`, or under that name in the user's language.
bool is_image_folder_of(const fs::path& page_file, const std::string& name) {
  const std::string stem = page_file.stem();
  return name.ends_with("_files") || name.starts_with(stem + "_") || name.starts_with(stem + "-");
}

}  // namespace

SavedPages::SavedPages(const std::vector<fs::path>& paths, Url site) : site_(std::move(site)) {
  for (const fs::path& path : paths) fs::is_directory(path) ? read_folder(path) : read_page(path);
  if (pages_.empty()) throw Error("{}: found no saved page of a person, a drama or a film", describe(paths));
}

void SavedPages::read_folder(const fs::path& folder) {
  for (const fs::directory_entry& entry : list_folder(folder)) {
    const std::string extension = lower_case(entry.path().extension().native());
    if (entry.is_directory()) {
      if (!entry.is_symlink() && !entry.path().native().ends_with("_files")) read_folder(entry.path());
    } else if (extension == ".html" || extension == ".htm") {
      read_page(entry.path());
    }
  }
}

void SavedPages::read_page(const fs::path& file) {
  stop_if_interrupted();
  WikiPage page;
  try {
    page = parse_page(read_file(file, max_page_bytes));
  } catch (const TooLarge&) {
    return note("skipped {}: too long or too tangled for a wiki page", file);
  }
  if (page.kind == PageKind::foreign || page.title.empty()) return note("skipped {}: not a wiki page", file);

  page.title = printable(page.title);
  page.image = locate_image(file, page.image);
  page.works.clear();  // the saved ones are all taken, linked or not
  for (std::string& member : page.members) member = linked_title(member);
  for (CastMember& member : page.cast)
    member = {linked_title(member.link), locate_image(file, member.thumbnail)};
  if (page.kind == PageKind::category) {
    lists_.push_back(std::move(page));
  } else {
    pages_.emplace(page.title, page);
  }
}

std::string SavedPages::linked_title(const std::string& href) const {
  const auto url = site_.resolve(href);
  return url ? title_of(*url, site_) : "";
}

/// Returns the image's address. Only a file in the page's own folder of images is registered under it.
std::string SavedPages::locate_image(const fs::path& page_file, const std::string& source) {
  if (source.empty()) return "";
  const fs::path home = fs::canonical(fs::absolute(page_file).parent_path());
  for (const std::string& spelling : {percent_decode(source), source}) {
    std::error_code error;
    const fs::path file = fs::canonical(home / spelling, error);
    const fs::path folder = file.parent_path();
    if (error || folder.parent_path() != home || !is_image_folder_of(page_file, folder.filename())) continue;
    const std::string address = "file://" + printable(file.native());
    images_[address] = file;
    return address;
  }
  return fmt::format("{}, image {}", page_file, source.substr(0, 200));
}

Roster SavedPages::roster() const {
  Roster roster;
  for (const Label label : both_labels) {
    for (const auto& [title, page] : pages_) {
      if (std::ranges::count(page.categories, category_of(label)) > 0) roster.add(title, title, label);
    }
    for (const WikiPage& list : lists_) {
      if (list.title != "Category:" + category_of(label) && list.title != category_of(label)) continue;
      for (const std::string& member : list.members) {
        if (pages_.contains(member)) roster.add(member, member, label);
      }
    }
  }
  for (const auto& [title, page] : pages_) {
    if (page.kind == PageKind::person) roster.add(title, title, Label::unknown);
  }
  return roster;
}

std::vector<std::string> SavedPages::works() const {
  std::vector<std::string> titles;
  for (const auto& [title, page] : pages_) {
    if (page.kind == PageKind::work) titles.push_back(title);
  }
  return titles;
}

WikiPage SavedPages::page(const std::string& link) {
  const auto found = pages_.find(link);
  if (found == pages_.end())
    throw Unavailable(Cause::lasting, "page not saved", link + ": the page was not saved");
  return found->second;
}

std::string SavedPages::image(const std::string& address) {
  const auto found = images_.find(address);
  if (found == images_.end())
    throw Unavailable(Cause::lasting, "image not saved", address + ": not in the page's folder of images");
  ++images_read_;
  std::string bytes;
  try {
    bytes = read_file(found->second, max_image_bytes);
  } catch (const Error& error) {
    throw Unavailable(Cause::lasting, "unreadable file", error.what());
  }
  if (image_extension(bytes).empty())
    throw Unavailable(Cause::lasting, "not an image", address + ": not an image");
  return bytes;
}

}  // namespace anfe::scrape
