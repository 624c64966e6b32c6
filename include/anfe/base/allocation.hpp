#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

// What this job may use, which in a container or under Slurm is less than the machine has.
// `available_cores` is declared in parallel.hpp.
namespace anfe {

/// In bytes: the least of the machine's memory, the control group's limit, Slurm's grant and `ulimit`'s.
std::uint64_t available_memory();

struct GroupLimits {
  std::optional<double> cores;
  std::optional<double> memory;  ///< bytes
};

/// The tightest limits of a process's control groups and their parents, of version 1 or 2. `membership` is
/// the process's list of groups, and `root` where they are mounted.
GroupLimits control_group_limits(const std::filesystem::path& membership = "/proc/self/cgroup",
                                 const std::filesystem::path& root = "/sys/fs/cgroup");

}  // namespace anfe
