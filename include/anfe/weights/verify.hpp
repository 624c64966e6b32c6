#pragma once

#include "anfe/weights/store.hpp"

namespace anfe {

enum class WeightsState { ok, absent, substitute, without_digest, damaged };
inline constexpr Named<WeightsState> weights_state_names[] = {
    {"ok", WeightsState::ok},
    {"absent", WeightsState::absent},
    {"substitute", WeightsState::substitute},
    {"no digest is known", WeightsState::without_digest},
    {"damaged", WeightsState::damaged}};

struct Verdict {
  std::string name;
  WeightsState state;
  fs::path file;
  std::string damage;  ///< empty unless it is damaged
};

/// Runs a network once, and throws if that fails.
using TryNetwork = void (*)(const CatalogueEntry& entry, const WeightsStore& store);

/// Checks the digest of every file that is present. A substitute is damaged only if it does not load and run.
std::vector<Verdict> verify_weights(const WeightsStore& store, TryNetwork try_network);

}  // namespace anfe
