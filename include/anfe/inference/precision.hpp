#pragma once

#include "anfe/base/names.hpp"

// How and where networks run.
namespace anfe {

enum class Precision { fp32, bf16, int8 };
inline constexpr Named<Precision> precision_names[] = {
    {"fp32", Precision::fp32}, {"bf16", Precision::bf16}, {"int8", Precision::int8}};

enum class Device { cpu, cuda };
inline constexpr Named<Device> device_names[] = {{"cpu", Device::cpu}, {"cuda", Device::cuda}};

}  // namespace anfe
