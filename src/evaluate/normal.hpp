#pragma once

namespace anfe {

/// 95% of a normal distribution lies within this many deviations.
inline constexpr double z95 = 1.959963984540054;

}  // namespace anfe
