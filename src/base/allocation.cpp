#include "anfe/base/allocation.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <thread>

#include "anfe/base/file.hpp"
#include "anfe/base/locations.hpp"
#include "anfe/base/parallel.hpp"
#include "anfe/base/text.hpp"

namespace anfe {
namespace {

using Limit = std::optional<double>;

/// "max", -1, 0 and no text at all mean that there is no limit.
Limit limit_in(const std::string& text) {
  const Limit number = parse_number(text);
  return number > 0 ? number : std::nullopt;
}

Limit limit_in_file(const fs::path& file, int position = 0) {
  std::ifstream words(file);
  std::string word;
  for (int i = 0; i <= position; ++i) words >> word;
  return words ? limit_in(word) : std::nullopt;
}

Limit limit_in_variable(const char* name) { return limit_in(environment_variable(name)); }

Limit ratio(Limit quota, Limit period) { return quota && period ? Limit(*quota / *period) : std::nullopt; }

void tighten(Limit& limit, Limit other) {
  if (other && (!limit || *other < *limit)) limit = other;
}

void add_limits_of(const fs::path& group, GroupLimits& limits) {
  tighten(limits.cores, ratio(limit_in_file(group / "cpu.max"), limit_in_file(group / "cpu.max", 1)));
  tighten(limits.cores,
          ratio(limit_in_file(group / "cpu.cfs_quota_us"), limit_in_file(group / "cpu.cfs_period_us")));
  tighten(limits.memory, limit_in_file(group / "memory.max"));
  tighten(limits.memory, limit_in_file(group / "memory.limit_in_bytes"));
}

const GroupLimits& own_group_limits() {
  static const GroupLimits limits = control_group_limits();
  return limits;
}

int cores_by_affinity() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

Limit memory_from_slurm() {
  constexpr double mebibyte = 1 << 20;
  if (const Limit whole = limit_in_variable("SLURM_MEM_PER_NODE")) return *whole * mebibyte;
  const Limit each = limit_in_variable("SLURM_MEM_PER_CPU");
  if (!each) return std::nullopt;
  return *each * mebibyte * limit_in_variable("SLURM_CPUS_ON_NODE").value_or(available_cores());
}

}  // namespace

GroupLimits control_group_limits(const fs::path& membership, const fs::path& root) {
  GroupLimits limits;
  std::ifstream lines(membership);
  // A line is "4:cpu,cpuacct:/a/b", or in version 2 "0::/a/b".
  for (std::string number, controllers, path; std::getline(lines, number, ':') &&
                                              std::getline(lines, controllers, ':') &&
                                              std::getline(lines, path);) {
    if (!controllers.empty() && !controllers.starts_with("cpu") && controllers != "memory") continue;
    fs::path group = root / controllers;
    add_limits_of(group, limits);  // in a container, this is the process's own
    for (const fs::path& name : fs::path(path).relative_path()) add_limits_of(group /= name, limits);
  }
  return limits;
}

int available_cores() {
  Limit cores = cores_by_affinity();
  tighten(cores, own_group_limits().cores);
  tighten(cores, limit_in_variable("SLURM_CPUS_PER_TASK"));
  tighten(cores, limit_in_variable("SLURM_CPUS_ON_NODE"));
  return static_cast<int>(std::ceil(*cores));
}

std::uint64_t available_memory() {
  Limit memory = static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGE_SIZE));
  tighten(memory, own_group_limits().memory);
  tighten(memory, memory_from_slurm());
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) tighten(memory, static_cast<double>(limit.rlim_cur));
  }
  return static_cast<std::uint64_t>(*memory);
}

}  // namespace anfe
