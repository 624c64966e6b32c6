#pragma once

#include "anfe/classify/classifier.hpp"

namespace anfe {

/// Any classifier that a head can have, networks included. A wrong name throws, with the valid ones.
const ClassifierKind& classifier_named(const std::string& name);

}  // namespace anfe
