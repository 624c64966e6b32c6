#include "anfe/base/output_files.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>

#include "anfe/base/json.hpp"
#include "anfe/base/names.hpp"
#include "anfe/base/streams.hpp"
#include "anfe/base/walk.hpp"
#include "reserved_outputs.hpp"

namespace anfe {
namespace {

constexpr Named<OutputKind> kind_names[] = {
    {"a model", OutputKind::model},
    {"a file of weights", OutputKind::weights},
    {"a results file", OutputKind::results},
    {"a report", OutputKind::report},
    {"a review page", OutputKind::review_page},
    {"a manifest", OutputKind::manifest},
    {"a learning curve", OutputKind::learning_curve},
    {"a chart", OutputKind::chart},
    {"a description of embeddings", OutputKind::embedding_description},
    {"an index of embeddings", OutputKind::embedding_index},
    {"an array", OutputKind::array}};

/// Every kind shows within so many bytes.
constexpr std::size_t telling_bytes = 1'000'000;

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// The text may end in mid-document.
std::optional<OutputKind> kind_of_json(std::string_view start) {
  std::set<std::string> keys, inner_keys;
  const auto collect = [&](int depth, nlohmann::json::parse_event_t event, const nlohmann::json& parsed) {
    if (event == nlohmann::json::parse_event_t::key && depth <= 2)
      (depth == 1 ? keys : inner_keys).insert(parsed.get<std::string>());
    return depth <= 2;
  };
  std::ignore = nlohmann::json::parse(start, collect, /*allow_exceptions=*/false);
  if (!keys.contains("format")) return std::nullopt;
  if (keys.contains("summary")) return OutputKind::results;
  if (keys.contains("dataset_digest")) return OutputKind::embedding_description;
  if (keys.contains("settings") && inner_keys.contains("fingerprint")) return OutputKind::model;
  return std::nullopt;
}

std::optional<OutputKind> kind_of_table(std::string_view start) {
  const std::string header = std::string(trim(start.substr(0, start.find_first_of("\r\n")))) + ',';
  if (header.starts_with("epoch,training_loss,")) return OutputKind::learning_curve;
  if (!header.starts_with("path,label,")) return std::nullopt;
  return holds(header, ",row,dataset_row,") ? OutputKind::embedding_index : OutputKind::manifest;
}

std::optional<OutputKind> kind_of_content(std::string_view start) {
  if (start.starts_with("\x93NUMPY")) return OutputKind::array;
  if (start.find(std::string_view("\0\0\0\0{\"", 6)) == 4) return OutputKind::weights;  // safetensors
  if (start.starts_with('{')) return kind_of_json(start);
  if (start.starts_with("<svg")) return OutputKind::chart;
  if (start.starts_with("<!doctype html>")) {
    if (holds(start, "<title>ANFE results")) return OutputKind::report;
    if (holds(start, "<title>Review of ")) return OutputKind::review_page;
  }
  return kind_of_table(start);
}

std::optional<OutputKind> kind_of(const fs::path& path) {
  std::string start(telling_bytes, '\0');
  start.resize(InputFile(path).read(start));
  return kind_of_content(start);
}

bool is_filled_file(const fs::path& path) {
  std::error_code ignored;
  return !descriptor_named(path) && fs::is_regular_file(path, ignored) && fs::file_size(path, ignored) > 0;
}

bool is_same_file(const struct stat& a, const struct stat& b) {
  return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

struct Reservation {
  fs::path path;
  struct stat doomed;  ///< the file that was there
};

std::mutex reservations_mutex;
std::vector<Reservation> reservations;
std::atomic<bool> standard_output_reserved = false;

bool is_reserved(const fs::path& path) {
  struct stat file{};
  const std::scoped_lock lock(reservations_mutex);
  return stat(path.c_str(), &file) == 0 &&
         std::ranges::any_of(
             reservations, [&](const Reservation& reserved) { return is_same_file(reserved.doomed, file); });
}

}  // namespace

bool has_kind(const fs::path& path, OutputKind kind) { return is_filled_file(path) && kind_of(path) == kind; }

void check_replaceable(const fs::path& path, OutputKind kind) {
  if (!is_filled_file(path) || is_reserved(path)) return;
  const std::optional<OutputKind> found = kind_of(path);
  if ((fs::status(path).permissions() & fs::perms::owner_write) == fs::perms::none)
    throw UsageError("{} is write-protected, and would be lost; choose another output", path);
  if (found == kind) return;
  const std::string wanted = name_in(kind_names, kind);
  throw UsageError("{} is {}, and would be lost; choose another output, or remove it", path,
                   found ? fmt::format("{} rather than {}", name_in(kind_names, *found), wanted)
                         : fmt::format("not {} of ANFE's", wanted));
}

void reserve_output(const fs::path& path, OutputKind kind) {
  if (is_standard_output(path)) standard_output_reserved = true;
  check_writable(path);
  if (is_stream(path)) return;
  std::error_code ignored;
  if (has_image_extension(fs::weakly_canonical(path, ignored)))
    throw UsageError("{} is an image's name; choose another for the output", path);
  check_replaceable(path, kind);
  Reservation reservation{fs::absolute(path)};
  if (stat(path.c_str(), &reservation.doomed) != 0) return;
  const std::scoped_lock lock(reservations_mutex);
  reservations.push_back(std::move(reservation));
}

fs::path output_that_replaces(const struct stat& file) {
  const std::scoped_lock lock(reservations_mutex);
  for (const auto& [path, doomed] : reservations) {
    // Once the output is written, another file may get the old one's inode.
    struct stat now{};
    if (is_same_file(file, doomed) && stat(path.c_str(), &now) == 0 && is_same_file(now, doomed)) return path;
  }
  return {};
}

bool is_standard_output_reserved() { return standard_output_reserved; }

}  // namespace anfe
