#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "anfe/base/file.hpp"
#include "anfe/dataset/dataset.hpp"

namespace anfe {

/// What the `flag` column may hold besides the scraper's and the user's own flags, joined by "; ".
namespace flags {
inline constexpr std::string_view wrong_label = "likely wrong label";
inline constexpr std::string_view copies_disagree = "copies disagree";
inline constexpr std::string_view reviewers_disagree = "reviewers disagree";
}  // namespace flags

bool has_flag(const Sample& sample, std::string_view flag);
void set_flag(Sample& sample, std::string_view flag, bool raised);

/// Whether reviewers chose the label that it has.
bool is_confirmed(const Sample& sample);

/// Sets `doubt`, the probability of the other label, from `p_female`. It is empty without either.
void update_doubt(Sample& sample);

/// Fills the `reason` and `reason_detail` columns.
void set_reason(Sample& sample, const std::string& reason, const std::string& detail = "");

/// A dataset in two parts. What is `aside` has a reason.
struct Selection {
  std::vector<Sample> kept;
  std::vector<Sample> aside;
  Omissions omitted;
};

/// Throws if writing `output` would replace one of `inputs`, or the manifest of one that is a folder.
void check_not_an_input(const fs::path& output, const std::vector<fs::path>& inputs);

/// The two manifests of a selection. Both are checked on construction, before any long work.
class SelectionFiles {
 public:
  /// With an empty `aside`, "clean.csv" gets "clean.aside.csv".
  SelectionFiles(fs::path kept, fs::path aside, const std::vector<fs::path>& inputs);

  void write(const Selection& selection) const;

  const fs::path& kept() const { return kept_; }
  const fs::path& aside() const { return aside_; }

 private:
  fs::path kept_;
  fs::path aside_;
};

}  // namespace anfe
