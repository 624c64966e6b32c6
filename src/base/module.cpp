#include "anfe/base/module.hpp"

#include <dlfcn.h>

#include <stdexcept>

#include "anfe/base/locations.hpp"

namespace anfe {

void* module_symbol(const char* file, const char* name) {
  void* const module = dlopen((library_folder() / file).c_str(), RTLD_NOW | RTLD_LOCAL);
  void* const symbol = module ? dlsym(module, name) : nullptr;
  if (!symbol) throw std::runtime_error(std::string("cannot load a part of ANFE: ") + dlerror());
  return symbol;
}

}  // namespace anfe
