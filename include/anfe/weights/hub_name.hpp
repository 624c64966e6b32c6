#pragma once

#include <string>
#include <string_view>

// An embedder's name may be `hf:OWNER/NAME` or `hf:OWNER/NAME@REVISION`: a model on the Hugging Face hub.
namespace anfe {

inline constexpr std::string_view hub_name_prefix = "hf:";

struct HubName {
  std::string repository;  ///< "OWNER/NAME"
  std::string revision;    ///< a branch, a tag or a commit
};

/// Whether it starts with `hf:`, in any letter case.
bool is_hub_name(std::string_view name);

/// Keeps the letter case, which some mirrors heed. Throws `UsageError` unless the hub could have such a
/// repository.
HubName parse_hub_name(std::string_view name);

/// An embedder's name as part of a file's: `hf:OWNER/NAME` becomes `hf--OWNER--NAME`, and any other stays.
std::string name_for_files(std::string_view name);

/// The way back. No name on the hub has two dashes in a row.
std::string name_from_file(std::string_view stem);

}  // namespace anfe
