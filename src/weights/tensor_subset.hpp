#pragma once

#include "anfe/base/file.hpp"
#include "anfe/base/json.hpp"
#include "anfe/net/download.hpp"

namespace anfe {

/// Gives a range of a file, on a disk or on a server, to the sink.
using RangeReader = std::function<void(ByteRange, const ByteSink&)>;

RangeReader file_reader(const fs::path& path);

/// A safetensors file's header: the type, shape and offsets of each tensor, by its name.
Json read_header(const RangeReader& source);

/// Makes a safetensors file of those tensors of `source` whose names start with `prefix`, and gives it to
/// `sink` without its first `skipped` bytes. Only the header and those tensors are read.
///
/// The tensors keep their names and order, and their values start at a multiple of 64 bytes. The subset of a
/// subset is the same bytes, so one digest pins the tensors in either file.
void copy_tensors(const RangeReader& source, const std::string& prefix, std::uint64_t skipped,
                  const ByteSink& sink);

/// The SHA-256 of what `copy_tensors` makes of the file.
std::string sha256_of_tensors(const fs::path& path, const std::string& prefix);

}  // namespace anfe
