#pragma once

#include "anfe/base/csv.hpp"
#include "anfe/base/file.hpp"
#include "anfe/dataset/dataset.hpp"

// Which column of a user's table holds what.
namespace anfe {

/// A table in CSV, or in JSON lines if its name ends in .jsonl. Throws as `CsvReader` does.
CsvReader open_table(const fs::path& file, const std::vector<ColumnNames>& required);

bool has_column(const fs::path& table, const ColumnNames& names);

/// Opens it at the row that is most like a manifest's header.
CsvReader open_manifest(const fs::path& file, const ColumnChoice& choice);

/// The column of each field that the table has: "path", "label", "person", "split", "fold", "face", and
/// whatever else the user has chosen.
class ManifestColumns {
 public:
  /// `rows` stands before its first row. Throws if a chosen column is absent, or several could be meant.
  ManifestColumns(const CsvReader& rows, const DatasetOptions& options);

  std::optional<std::size_t> of(const std::string& field) const;

  /// The name under which a column goes into `Sample::columns`; empty if it does not.
  const std::string& kept_name(std::size_t column) const { return kept_names_[column]; }

  /// For a table without this field: says so, and how to choose a column for it.
  std::string advice_on(const std::string& field) const;

 private:
  void name_kept_columns();

  std::vector<std::string> header_;
  std::map<std::string, std::size_t> columns_;
  std::vector<std::string> kept_names_;
};

}  // namespace anfe
