#include "anfe/scrape/robots.hpp"

#include "fuzz.hpp"

void parse(std::string_view bytes) {
  anfe::scrape::parse_robots(bytes, "anfe").allows(bytes.substr(bytes.size() / 2));
}
