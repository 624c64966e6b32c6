#pragma once

#include "anfe/curate/apply.hpp"
#include "anfe/curate/split.hpp"
#include "anfe/dataset/stats.hpp"
#include "anfe/report/table.hpp"

// What the subcommands of anfe-dataset print.
namespace anfe {

Table stats_table(const Stats& stats);

/// What was kept and flagged, and what was set aside for each reason.
Table selection_table(const Selection& selection, const SelectionFiles& files);

/// The same, with the decisions and the agreement.
Table review_table(const Reviewed& reviewed, const SelectionFiles& files);

Table split_table(const Split& split);

}  // namespace anfe
