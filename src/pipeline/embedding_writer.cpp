#include "anfe/base/csv.hpp"
#include "anfe/base/digest.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/base/output_files.hpp"
#include "anfe/base/walk.hpp"
#include "anfe/image/codec.hpp"
#include "anfe/pipeline/npy.hpp"
#include "anfe/weights/hub_name.hpp"
#include "embedding_description.hpp"
#include "embedding_index.hpp"

namespace anfe {
namespace {

/// The same on every machine, wherever the dataset is mounted.
std::string digest_of_listing(const std::vector<Sample>& samples) {
  Sha256 digest;
  for (const Sample& sample : samples) {
    digest.add(
        fmt::format("{}/{}/{}\n", fs::path(sample.path).filename(), to_string(sample.label), sample.person));
  }
  return digest.finish();
}

/// Only what an earlier run wrote may be replaced. Its index tells that the arrays beside it are ANFE's.
void check_folder_replaceable(const fs::path& folder, const std::vector<std::string>& embedders) {
  check_replaceable(folder / description_file, OutputKind::embedding_description);
  for (const char* table : {index_file, skipped_file})
    check_replaceable(folder / table, OutputKind::embedding_index);
  for (const std::string& name : distinct_names(embedders)) {
    const fs::path array = folder / (name_for_files(name) + ".npy");
    check_replaceable(array, OutputKind::array);
    if (fs::exists(array) && !fs::exists(folder / index_file))
      throw UsageError("{} is not of an earlier anfe-embed, and would be lost; choose another folder", array);
  }
}

/// Tells datasets with the same file names apart, by every file's size and the content of a few. Every shard
/// computes it, so it cannot read them all.
std::string digest_of_content(const std::vector<Sample>& samples) {
  constexpr std::size_t files_read = 16;
  const std::size_t stride = std::max<std::size_t>(samples.size() / files_read, 1);
  Sha256 digest;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    std::error_code ignored;
    digest.add(fmt::format("{}\n", fs::file_size(samples[i].path, ignored)));
    if (i % stride != 0) continue;
    try {
      digest.add(read_file(samples[i].path, max_image_bytes));
    } catch (const Error&) {
      digest.add("unreadable");
    }
  }
  return digest.finish();
}

/// The arrays of an earlier run that this one does not write again, and whose index it replaces. Throws for
/// one that the earlier run does not describe.
std::vector<fs::path> outdated_arrays(const fs::path& folder, const std::vector<std::string>& embedders) {
  if (!fs::exists(folder / description_file)) return {};
  const std::map<std::string, std::string> described = read_description(folder).array_digests;
  std::vector<fs::path> outdated;
  for (const fs::directory_entry& entry : list_folder(folder)) {
    const fs::path& file = entry.path();
    const std::string name = name_from_file(file.stem().native());
    if (file.extension() != ".npy" || std::ranges::count(distinct_names(embedders), name) > 0) continue;
    if (!described.contains(name) || described.at(name) != sha256_of_file(file)) {
      throw UsageError("{} might not match the new {}; move it away, or choose another folder", file,
                       index_file);
    }
    outdated.push_back(file);
  }
  return outdated;
}

/// An index that could not be read again is refused before the work.
void check_index_size(const std::vector<Sample>& samples) {
  constexpr std::size_t outcome_bytes = 250;  // at most
  std::uint64_t bytes = 0;
  for (const Sample& sample : samples) {
    bytes += outcome_bytes + sample.path.size() + sample.person.size();
    for (const auto& [name, value] : sample.columns) bytes += value.size() + 1;
  }
  if (bytes > max_csv_bytes) {
    throw UsageError("the index of {} would pass the limit of {}; divide them with `shard` I/N",
                     count_of(samples.size(), "image"), size_in_words(max_csv_bytes));
  }
}

void save(const EmbeddedDataset& embedded, EmbeddingDescription description, const fs::path& folder) {
  const Shard shard = description.shard;
  const Rows accepted = embedded.accepted();

  AtomicFiles files;
  const auto open = [&](const std::string& name) -> AtomicFile& {
    return files.add(folder / name, Access::owner);
  };
  description.settings = embedded.settings;
  description.embedders = embedded.embedders;
  open(index_file).write(index_text(embedded, accepted, shard, folder));  // first, to vouch for the arrays
  for (const EmbedderIdentity& embedder : embedded.embedders) {
    description.array_digests[embedder.name] = write_npy(open(name_for_files(embedder.name) + ".npy"),
                                                         embedded.matrices.at(embedder.name), accepted);
  }
  open(skipped_file).write(index_text(embedded, embedded.skipped(), shard, folder));
  open(description_file).write(to_json_text(description));  // last, for it marks the folder complete
  files.commit();
}

}  // namespace

Shard parse_shard(const std::string& text) {
  const std::vector<std::string_view> numbers = split(text, "/");
  if (numbers.size() == 2) {
    const std::int64_t index = parse_integer(numbers[0]).value_or(-1),
                       count = parse_integer(numbers[1]).value_or(0);
    if (index >= 0 && index < count && std::cmp_less_equal(count, max_shards))
      return {static_cast<std::size_t>(index), static_cast<std::size_t>(count)};
  }
  throw UsageError("`shard` takes I/N, with I from 0 to N - 1 and N up to {}, not '{}'", max_shards, text);
}

fs::path write_embedding_folder(const std::vector<fs::path>& sources, const DatasetOptions& dataset_options,
                                PipelineOptions options, const fs::path& folder, std::optional<Shard> shard) {
  Dataset dataset = load_dataset(sources, dataset_options);
  const EmbeddingDescription description{.shard = shard.value_or(Shard()),
                                         .dataset_images = dataset.samples.size(),
                                         .dataset_digest = digest_of_listing(dataset.samples),
                                         .content_digest = digest_of_content(dataset.samples),
                                         .omitted = dataset.omitted};
  const DatasetSettings settings = dataset_settings(sources, dataset_options, dataset.samples, options);

  const auto [index, count] = description.shard;
  std::vector<Sample> own;
  for (std::size_t i = index; i < dataset.samples.size(); i += count)
    own.push_back(std::move(dataset.samples[i]));
  dataset.samples = std::move(own);
  check_index_size(dataset.samples);

  const fs::path target = shard ? folder / fmt::format("shard-{}-of-{}", index, count) : folder;
  for (const fs::path& output : {folder, target / index_file, target / skipped_file})
    check_not_an_input(output, sources);
  check_folder_replaceable(target, options.embedders.value_or(default_embedders));
  const std::vector<fs::path> outdated =
      outdated_arrays(target, options.embedders.value_or(default_embedders));
  make_folder(folder, Access::owner);
  make_folder(target, Access::owner);
  check_writable(target / description_file);
  if (shard && options.cache.empty()) options.cache = target;
  save(embed_dataset(std::move(dataset), settings, options), description, target);
  for (const fs::path& array : outdated) {
    fs::remove(array);
    note("removed {}, which belonged to the earlier index", array);
  }
  return target;
}

}  // namespace anfe
