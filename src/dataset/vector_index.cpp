#include "anfe/dataset/vector_index.hpp"

#include "anfe/base/walk.hpp"
#include "layouts.hpp"

namespace anfe {

bool is_vector_folder(const fs::path& folder) {
  return fs::is_directory(folder) && fs::exists(folder / index_file) &&
         !fs::exists(folder / description_file) && !arrays_in(folder).empty();
}

std::vector<fs::path> arrays_in(const fs::path& folder) {
  std::vector<fs::path> arrays;
  for (const fs::directory_entry& entry : list_folder(folder)) {
    if (lower_case(entry.path().extension().native()) == ".npy") arrays.push_back(entry.path());
  }
  return arrays;
}

std::vector<Sample> read_vector_index(const fs::path& folder, const DatasetOptions& options) {
  Listing listing = list_index(folder / index_file, options);
  require_labels(listing, folder / index_file, options);
  note_listing(folder, listing, listing.samples);
  return std::move(listing.samples);
}

}  // namespace anfe
