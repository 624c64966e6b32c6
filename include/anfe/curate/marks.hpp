#pragma once

#include "anfe/dataset/dataset.hpp"

namespace anfe {

// The columns in which cleaning and review leave their findings.

/// What the `flag` column may hold besides the scraper's and the user's own flags, joined by "; ".
namespace flags {
inline constexpr std::string_view wrong_label = "likely wrong label";
inline constexpr std::string_view copies_disagree = "copies disagree";
inline constexpr std::string_view reviewers_disagree = "reviewers disagree";
}  // namespace flags

void set_flag(Sample& sample, std::string_view flag, bool raised);

/// Whether reviewers chose the label that it has.
bool is_confirmed(const Sample& sample);

/// Sets `doubt`, the probability of the other label, from `p_female`. It is empty without either.
void update_doubt(Sample& sample);

/// Fills the `reason` and `reason_detail` columns.
void set_reason(Sample& sample, const std::string& reason, const std::string& detail = "");

/// Sets aside the other images of each person whom reviewers marked as a child, but for those that reviewers
/// gave a label.
void set_aside_images_of_children(std::vector<Sample>& samples);

}  // namespace anfe
