#pragma once

#include <array>
#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>

namespace anfe {

/// The two labels that the research datasets assign from appearance. Female is the positive class.
enum class Label : std::uint8_t { female, male, unknown };

inline constexpr std::array<Label, 2> both_labels = {Label::female, Label::male};

/// One value for each of the two labels.
template <typename T>
struct PerLabel {
  T female{};
  T male{};

  T& operator[](Label label) { return label == Label::female ? female : male; }
  const T& operator[](Label label) const { return label == Label::female ? female : male; }
};

/// "female", "male", or empty.
std::string to_string(Label label);
inline std::ostream& operator<<(std::ostream& stream, Label label) { return stream << to_string(label); }

/// Knows female, woman, women and f, and their counterparts, in any case. Numbers are unknown, because
/// datasets disagree on which class is 0.
Label parse_label(std::string_view text);

/// A positive score is female; a tie goes to male, as in the paper's script.
inline Label label_of_score(double score) { return score > 0 ? Label::female : Label::male; }

}  // namespace anfe
