#pragma once

#include <array>

#include "anfe/dataset/dataset.hpp"

// What cleaning, review and splitting leave in a manifest's columns. Only these functions know the columns'
// names and spellings, so a user's own reasons and flags pass through unchanged.
namespace anfe {

/// Why an image is set aside.
enum class Reason {
  minor,
  bad_image,
  duplicate,
  near_duplicate,
  surplus,
  unlabelled,
  no_face,
  several_faces,
  too_small,
  unreadable,
  too_large
};
inline constexpr Named<Reason> reason_names[] = {
    {"minor", Reason::minor},         {"bad_image", Reason::bad_image},
    {"duplicate", Reason::duplicate}, {"near_duplicate", Reason::near_duplicate},
    {"surplus", Reason::surplus},     {"unlabelled", Reason::unlabelled},
    {"no_face", Reason::no_face},     {"several_faces", Reason::several_faces},
    {"too_small", Reason::too_small}, {"unreadable", Reason::unreadable},
    {"too_large", Reason::too_large}};

/// For any reason, a user's own included.
bool is_set_aside(const Sample& sample);
bool has_reason(const Sample& sample, Reason reason);
void set_aside(Sample& sample, Reason reason, const std::string& detail = "");
void set_duplicate_of(Sample& sample, const Sample& original);
void bring_back(Sample& sample);

/// Why a reviewer should look at an image.
enum class Flag { wrong_label, copies_disagree, reviewers_disagree };

/// By any flag, the scraper's and a user's included.
bool is_flagged(const Sample& sample);
void set_flag(Sample& sample, Flag flag, bool raised);

/// What a reviewer says of an image. Confirming a label is choosing it.
enum class Decision { female, male, child, bad };
inline constexpr Named<Decision> decision_names[] = {{"female", Decision::female},
                                                     {"male", Decision::male},
                                                     {"child", Decision::child},
                                                     {"bad", Decision::bad}};

/// Knows the labels' other spellings too.
std::optional<Decision> parse_decision(const std::string& text);

/// `Label::unknown` for a decision that is no label, and for none.
Label label_of(std::optional<Decision> decision);

/// What the reviewers decided; nothing if they have not, or tied.
std::optional<Decision> review_of(const Sample& sample);

/// No `winner` is a tie. `votes` are in words.
void set_review(Sample& sample, std::optional<Decision> winner, const std::string& votes);

/// Whether reviewers chose the label that it has.
bool is_confirmed(const Sample& sample);

/// Keeps the earlier label in a column of its own.
void relabel(Sample& sample, Label label);

/// Records the prediction, and with it the doubt.
void set_p_female(Sample& sample, std::optional<double> p_female);

/// The probability of the other label; 0 if it is not known. Throws if the cell is not a number.
double doubt_of(const Sample& sample);

/// The left edge, the top edge, the width and the height, in pixels.
using FaceBox = std::array<int, 4>;

std::optional<FaceBox> face_box_of(const Sample& sample);
void set_face_box(Sample& sample, std::optional<FaceBox> box);

}  // namespace anfe
