#include "collection.hpp"

#include "anfe/base/digest.hpp"
#include "anfe/base/json.hpp"
#include "anfe/base/names.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/dataset/manifest.hpp"
#include "anfe/scrape/file_name.hpp"

namespace anfe::scrape {
namespace {

/// After a kill the manifest lags by at most this, until the next run starts.
constexpr double seconds_between_saves = 60;

constexpr Named<ImageKind> kind_names[] = {
    {"photo", ImageKind::photo}, {"poster", ImageKind::poster}, {"cast", ImageKind::cast}};

/// A row is a JSON object of the manifest's cells.
Sample sample_of(const Json& row, const fs::path& folder) {
  Sample sample{.path = folder / row.at("path").get<std::string>(),
                .label = parse_label(row.at("label").get<std::string>()),
                .person = row.at("person")};
  for (const char* column : {"birth_date", "digest", "flag", "kind", "title", "url"})
    sample.columns[column] = row.at(column);
  return sample;
}

}  // namespace

Collection::Collection(fs::path folder, Journal& journal) : folder_(std::move(folder)), journal_(journal) {
  const fs::path manifest = folder_ / "manifest.csv";
  if (fs::exists(manifest) && !journal_.get("written", "manifest"))
    throw Error("{}: was not written by anfe-scrape and would be lost; choose another folder", manifest);
  journal_.put("written", "manifest", "yes");
  save();
}

void Collection::add(const Caption& caption, const std::string& address, Source& source) {
  const std::string stem = stem_of(caption, address);
  Json row = Json::parse(journal_.get("row", stem).value_or("{}"));
  if (row.empty() || !fs::exists(folder_ / row.at("path").get<std::string>())) {
    const Download download =
        caption.kind == ImageKind::cast ? copy_or_fetch(address, source) : largest_version(address, source);
    const std::string extension = image_extension(download.bytes);
    const bool is_taken = !is_free_for(folder_ / (stem + extension), download.bytes);  // by the user's own
    const std::string path = stem + (is_taken ? '~' + short_digest(download.bytes) : "") + extension;
    write_file(folder_ / path, download.bytes, Access::owner);
    row = {{"path", path}, {"url", download.address}, {"digest", sha256(download.bytes)}};
    journal_.put("download", download.address, anfe::to_text(row));
    ++size_;
  }
  row.update({{"kind", name_in(kind_names, caption.kind)},
              {"title", caption.title},
              {"person", caption.person},
              {"label", to_string(caption.label)},
              {"flag", caption.flag},
              {"birth_date", caption.birth_date}});
  journal_.put("row", stem, anfe::to_text(row));
  if (since_saved_.seconds() > seconds_between_saves) save();
}

Summary Collection::save() {
  std::vector<Sample> samples;
  Summary summary;
  for (const std::string& row : journal_.values("row")) {
    Sample sample = sample_of(Json::parse(row), folder_);
    if (!fs::exists(sample.path)) continue;
    const ImageKind kind = named(kind_names, sample.columns["kind"], "kind").value;
    summary.photos += kind == ImageKind::photo;
    summary.posters += kind == ImageKind::poster;
    summary.cast_thumbnails += kind == ImageKind::cast;
    summary.flagged += !sample.columns["flag"].empty();
    samples.push_back(std::move(sample));
  }
  replace_manifest(manifest_text(samples, folder_));
  size_ = samples.size();
  since_saved_ = {};
  return summary;
}

/// A manifest that no run has written holds the user's corrections. It gets another name.
void Collection::replace_manifest(const std::string& text) {
  const fs::path manifest = folder_ / "manifest.csv";
  journal_.put("manifest", sha256(text), "written");
  if (fs::exists(manifest)) {
    if (const std::string digest = sha256_of_file(manifest); !journal_.get("manifest", digest)) {
      const fs::path edited = folder_ / fmt::format("manifest.edited-{:.8}.csv", digest);
      fs::rename(manifest, edited);
      warn("{} had been changed; that version is now {}", manifest, edited);
    }
  }
  write_file(manifest, text);
}

/// The image's path in the folder, without the extension.
std::string Collection::stem_of(const Caption& caption, const std::string& address) {
  const std::string owner = caption.person + '\n' + address;
  if (caption.kind == ImageKind::photo) return claim_name("players", caption.person, owner);
  const bool is_poster = caption.kind == ImageKind::poster;
  const std::string parent =
      claim_name(is_poster ? "movies_posters" : "movies_players", caption.title, caption.title);
  return claim_name(parent, is_poster ? caption.title : caption.person, owner);
}

/// The first owner to ask gets the plain name, in any letter case and in every later run. Others get
/// their digest after a `~`, which no plain name holds.
std::string Collection::claim_name(const std::string& parent, const std::string& text,
                                   const std::string& owner) {
  const std::string digest = short_digest(owner);
  std::string path = parent + '/' + safe_name(text);
  if (journal_.get("name", lower_case(path)).value_or(digest) != digest) return path + '~' + digest;
  journal_.put("name", lower_case(path), digest);
  return path;
}

Collection::Download Collection::largest_version(const std::string& address, Source& source) const {
  const std::string original = source.full_size(address);
  try {
    return copy_or_fetch(original, source);
  } catch (const Unavailable& failure) {
    if (original == address || failure.cause == Unavailable::Cause::passing) throw;
    return copy_or_fetch(address, source);
  }
}

/// One thumbnail serves in the cast of many titles.
Collection::Download Collection::copy_or_fetch(const std::string& address, Source& source) const {
  if (const auto known = journal_.get("download", address)) {
    const Json earlier = Json::parse(*known);
    const fs::path path = folder_ / earlier.at("path").get<std::string>();
    if (fs::exists(path) && sha256_of_file(path) == earlier.at("digest").get<std::string>())
      return {address, read_file(path, max_image_bytes)};
  }
  return {address, source.image(address)};
}

}  // namespace anfe::scrape
