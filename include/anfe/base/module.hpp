#pragma once

namespace anfe {

/// An `extern "C"` function of a module in ANFE's library folder. Modules hold what is slow to load and
/// seldom needed. A failure is a broken installation and no `Error`, so nothing takes it for a bad input.
void* module_symbol(const char* file, const char* name);

template <typename Function>
Function* module_function(const char* file, const char* name) {
  return reinterpret_cast<Function*>(module_symbol(file, name));
}

}  // namespace anfe
