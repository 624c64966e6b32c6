#pragma once

#include <optional>

#include "anfe/base/names.hpp"
#include "anfe/face/face.hpp"

namespace anfe {

/// How far the head is turned to either side.
enum class Pose { frontal, turned, profile };

inline constexpr Named<Pose> pose_names[] = {
    {"frontal", Pose::frontal}, {"turned", Pose::turned}, {"profile", Pose::profile}};

/// A rough judgement, by how far the nose stands beside the line from between the eyes to the middle of the
/// mouth. Rolling, scaling or mirroring the face does not change it. Nothing for a face without landmarks.
std::optional<Pose> pose_of(const Face& face);

}  // namespace anfe
