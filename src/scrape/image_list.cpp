#include "image_list.hpp"

#include "anfe/base/json.hpp"
#include "anfe/base/text.hpp"
#include "anfe/scrape/pages.hpp"

namespace anfe::scrape {
namespace {

std::string field_of(const Json& record, const char* name) {
  return record.contains(name) && record[name].is_string() ? record[name].get<std::string>() : "";
}

/// False if the record lacks a page or an image.
bool add_record(const Json& record, const Url& site, ImageList& list) {
  const auto listed_page = Url::parse(field_of(record, "url"));
  if (!listed_page) return false;
  const auto on_site = [&](const Url& url) {
    const bool moves = url.origin() == listed_page->origin() && url.origin() != site.origin();
    return moves ? site.text() + url.target().substr(1) : url.text();
  };
  const auto page = Url::parse(on_site(*listed_page));
  if (!page) return false;

  // Namesakes share a name and a folder, but not a page.
  const std::string person = title_of(*page, site);
  const std::string gender = lower_case(trim(field_of(record, "gender")));
  if (gender == "km" || gender == "kf") list.children.insert(person);

  const std::string source = field_of(record, "img_scr");
  const auto image = listed_page->resolve(source);
  if (person.empty() || trim(source).empty() || !image || is_placeholder(source)) return false;
  list.roster.add(person, page->text(), parse_label(gender));
  list.photos[person].push_back(on_site(*image));
  return true;
}

}  // namespace

ImageList read_image_list(const fs::path& file, const Url& site) {
  return read_json(file, "image list", [&](const Json& records) {
    if (!records.is_array()) throw Error("it is not an array");
    ImageList list;
    for (const Json& record : records) list.unusable_records += !add_record(record, site, list);
    if (list.roster.empty()) throw Error("no record has a web address in both `url` and `img_scr`");
    return list;
  });
}

}  // namespace anfe::scrape
