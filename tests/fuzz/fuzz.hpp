#pragma once

#include <cstdint>
#include <string_view>

#include "anfe/base/json.hpp"

/// Each target parses one kind of file. Refusing it with an error is right; any other end is a fault.
void parse(std::string_view bytes);

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" [[gnu::used]] inline int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    parse({reinterpret_cast<const char*>(data), size});
  } catch (const anfe::Error&) {
    return 0;
  } catch (const anfe::Json::exception&) {
    return 0;  // `read_json` reports these with the file's name
  }
  return 0;
}
