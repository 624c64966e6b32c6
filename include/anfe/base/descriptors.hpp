#pragma once

#include <functional>

#include "anfe/base/file.hpp"

namespace anfe {

/// Opens the file for appending, creating it if need be, and waits for its lock. `on_wait` is called first if
/// another holds it. The holder may rename or remove the file. Gives -1, with `errno`, on failure.
int open_locked(const fs::path& path, Access access, const std::function<void()>& on_wait = {});

/// False, with `errno`, on failure.
bool write_all(int descriptor, std::string_view bytes);

}  // namespace anfe
