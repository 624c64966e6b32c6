#pragma once

#include "cli/command.hpp"

// The subcommands of anfe-dataset that lead from a collection to training and test sets.
namespace anfe::cli {

int stats(Arguments arguments);
int clean(Arguments arguments);
int review(Arguments arguments);
int apply(Arguments arguments);
int split(Arguments arguments);

}  // namespace anfe::cli
