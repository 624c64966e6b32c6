#include "anfe/base/allocation.hpp"

#include <cstdlib>

#include "anfe/base/parallel.hpp"
#include "support/commands.hpp"

namespace anfe::test {
namespace {

class Allocation : public InFolder {
 protected:
  GroupLimits limits() const { return control_group_limits(folder / "membership", folder); }
};

TEST_F(Allocation, IsTheTightestOfAGroupAndItsParents) {
  write("membership", "0::/slurm/job/task\n");
  write("slurm/job/task/cpu.max", "max 100000\n");
  write("slurm/job/task/memory.max", "max\n");
  EXPECT_EQ(limits().cores, std::nullopt);
  EXPECT_EQ(limits().memory, std::nullopt);
  write("slurm/cpu.max", "800000 100000\n");
  write("slurm/job/cpu.max", "150000 100000\n");
  write("slurm/memory.max", "2000000000\n");
  write("slurm/job/memory.max", "3000000000\n");
  write("slurm/other/memory.max", "1\n");
  EXPECT_EQ(limits().cores, 1.5);
  EXPECT_EQ(limits().memory, 2e9);
}

TEST_F(Allocation, IsReadFromVersionOneInAContainer) {
  write("membership", "5:pids:/docker/a\n4:memory:/docker/a\n2:cpu,cpuacct:/docker/a\n");
  write("cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  write("cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(limits().cores, std::nullopt);
  write("cpu,cpuacct/cpu.cfs_quota_us", "300000\n");
  write("memory/memory.limit_in_bytes", "500000000\n");
  EXPECT_EQ(limits().cores, 3);
  EXPECT_EQ(limits().memory, 5e8);
}

/// Calls `measure` while the variable has this value.
template <typename Measure>
auto with_variable(const char* name, const char* value, const Measure& measure) {
  setenv(name, value, 1);
  const auto result = measure();
  unsetenv(name);
  return result;
}

TEST_F(Allocation, FollowsSlurmButNeverExceedsTheMachine) {
  EXPECT_EQ(with_variable("SLURM_CPUS_PER_TASK", "1", available_cores), 1);
  const int cores = available_cores();
  for (const char* value : {"9999", "0", "many"})
    EXPECT_EQ(with_variable("SLURM_CPUS_PER_TASK", value, available_cores), cores) << value;
  EXPECT_EQ(with_variable("SLURM_MEM_PER_NODE", "100", available_memory), 100U << 20);
}

}  // namespace
}  // namespace anfe::test
