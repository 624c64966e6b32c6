#pragma once

#include "anfe/curate/review.hpp"

namespace anfe {

/// One HTML file, for the owner only, that holds its pictures and needs no server and no network. `samples`
/// come from `dataset`, and are shown in their order.
void write_review_page(const fs::path& file, const fs::path& dataset, const std::vector<Sample>& samples,
                       const ReviewOptions& options);

}  // namespace anfe
