#pragma once

#include "cli/command.hpp"

namespace anfe {

/// `anfe-dataset generate`.
int generate(cli::Arguments arguments);

}  // namespace anfe
