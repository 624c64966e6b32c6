#include "anfe/scrape/pages.hpp"
#include "fuzz.hpp"

void parse(std::string_view bytes) { anfe::scrape::parse_page(bytes); }
