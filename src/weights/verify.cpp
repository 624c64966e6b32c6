#include "anfe/weights/verify.hpp"

namespace anfe {
namespace {

/// Throws if the file is damaged.
WeightsState state_of(const CatalogueEntry& entry, const fs::path& path, const WeightsStore& store,
                      TryNetwork try_network) {
  if (store.digest(entry, path, Reading::always) == entry.sha256) return WeightsState::ok;
  if (store.origin(entry, path) == Origin::shipped)
    throw Error("{}: its SHA-256 is not the catalogue's; install ANFE again", path);
  if (store.origin(entry, path) != Origin::user)
    throw Error("{}: its SHA-256 is not the catalogue's; `anfe-models pull {}` downloads a whole one", path,
                entry.name);
  try_network(entry, store);
  return entry.sha256.empty() ? WeightsState::without_digest : WeightsState::substitute;
}

}  // namespace

std::vector<Verdict> verify_weights(const WeightsStore& store, TryNetwork try_network) {
  std::vector<Verdict> verdicts;
  for (const CatalogueEntry& entry : store.catalogue()) {
    const auto path = store.locate(entry);
    try {
      const WeightsState state = path ? state_of(entry, *path, store, try_network) : WeightsState::absent;
      verdicts.push_back({entry.name, state, path.value_or("")});
    } catch (const Error& error) {
      verdicts.push_back({entry.name, WeightsState::damaged, *path, error.what()});
    }
  }
  return verdicts;
}

}  // namespace anfe
