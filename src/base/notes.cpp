#include "anfe/base/notes.hpp"

namespace anfe {
namespace {

Listener current;

}  // namespace

void set_listener(Listener listener) { current = std::move(listener); }
const Listener& listener() { return current; }

}  // namespace anfe
