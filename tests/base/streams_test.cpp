#include "anfe/base/streams.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

#include "anfe/base/console.hpp"
#include "anfe/base/output_files.hpp"
#include "support/commands.hpp"

namespace anfe::test {
namespace {

using Streams = InFolder;

TEST_F(Streams, WhatALibraryPrintsStaysOutOfTheResults) {
  const auto command = [&] {
    dup2(open((folder / "out").c_str(), O_WRONLY | O_CREAT, 0600), STDOUT_FILENO);
    take_over_standard_streams();
    std::puts("a library's complaint");
    std::fflush(stdout);
    write_output("result\n");
    _exit(0);
  };
  EXPECT_EXIT(command(), testing::ExitedWithCode(0), "a library's complaint");
  EXPECT_EQ(read("out"), "result\n");
}

TEST_F(Streams, AReservedOutputIsNoInputUnderAnyNameUntilItIsWritten) {
  write("kept.csv", "path,label\n");
  must("ln kept.csv hard; ln -s kept.csv soft");
  reserve_output(folder / "kept.csv", OutputKind::manifest);
  for (const char* name : {"kept.csv", "hard", "soft"}) EXPECT_THROW(read(name), UsageError) << name;
  write_file(folder / "kept.csv", "new");
  EXPECT_EQ(read("kept.csv"), "new");
}

}  // namespace
}  // namespace anfe::test
