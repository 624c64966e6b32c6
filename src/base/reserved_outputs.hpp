#pragma once

#include <sys/stat.h>

#include "anfe/base/file.hpp"

// How readers and writers learn what `reserve_output` has reserved.
namespace anfe {

/// The output that will replace the file with this status. Empty if there is none.
fs::path output_that_replaces(const struct stat& file);

bool is_standard_output_reserved();

}  // namespace anfe
