#include "anfe/base/error.hpp"

#include "anfe/base/json.hpp"

namespace anfe {

void rethrow_with_context(std::string_view context) {
  try {
    throw;
  } catch (const Json::exception& error) {
    throw Error("{}: {}", context, cause_of(error));
  } catch (const Error& error) {
    throw Error("{}: {}", context, error.what());
  }
}

}  // namespace anfe
