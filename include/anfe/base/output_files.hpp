#pragma once

#include "anfe/base/file.hpp"

// What an output may replace: an earlier file of its own kind that this run does not read.
namespace anfe {

enum class OutputKind {
  model,
  weights,
  results,
  report,
  review_page,
  manifest,
  learning_curve,
  chart,
  embedding_description,
  embedding_index,
  array,
};

/// Told by content, whatever the file is called. False if there is no such file.
bool has_kind(const fs::path& path, OutputKind kind);

/// Throws `UsageError` if a file of another kind is there, or a write-protected one. An empty one may be
/// replaced.
void check_replaceable(const fs::path& path, OutputKind kind);

/// Checks, before a long run, that the path can be written and nothing be lost by it. From then on, opening
/// the file that is there as an input throws `UsageError`, under any of its names. If the path is standard
/// output, `write_output` keeps off it.
void reserve_output(const fs::path& path, OutputKind kind);

}  // namespace anfe
