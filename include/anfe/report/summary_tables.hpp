#pragma once

#include <span>

#include "anfe/report/table.hpp"
#include "anfe/results/results.hpp"

namespace anfe {

/// One run for a reader: accuracy by training size, the full metrics, shuffles, groups and tests. Results
/// that were loaded without their images lack what is counted from those.
std::vector<Table> summary_tables(const Results& results);

/// What a model holds, with its accuracy by cross-validation.
Table model_table(const Model& model);

/// Every summary row of several runs, with a column for each setting in which they differ. `in_full` gives
/// every field as it is stored, for a program to read; otherwise a reader gets the main ones, in percent.
Table merge_runs(std::span<const Results> runs, bool in_full);

/// McNemar's test. One run: its main row against the others. Two: their main rows against each other.
/// `rows` names the rows instead: one for both runs, or one for each side.
Table mcnemar_table(std::span<const Results> runs, const std::vector<std::string>& rows);

/// A summary row's embedder, with a star if it rests on substitute weights.
std::string embedder_cell(const SummaryRow& row);

/// "dlib* whitened".
std::string method_cell(const SummaryRow& row);

/// What a reader must know before quoting the run's figures.
std::vector<std::string> cautions(const Results& run);

/// Adds the note that explains the star, if any row of the run has one, or a detector was a substitute.
void add_substitute_notes(Table& table, const Results& results);

}  // namespace anfe
