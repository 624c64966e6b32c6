#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

#include "anfe/base/file.hpp"

namespace anfe::test {

using testing::HasSubstr;
using testing::Not;

/// How a command ended. A signal gives the status 128 + its number, as in a shell.
struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// A shell command line, running in the background with ANFE's commands on PATH.
class Process {
 public:
  Process(const std::string& command_line, const fs::path& folder);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Signals the command and its children.
  void signal(int number) const;
  Outcome wait();

 private:
  fs::path out_;
  fs::path err_;
  pid_t id_;
};

/// Gives each test an empty working folder of its own.
class InFolder : public testing::Test {
 protected:
  InFolder();
  ~InFolder() override;

  /// Runs a shell command line in the folder.
  Outcome run(const std::string& command_line) const;

  /// The same, but a status other than 0 fails the test.
  Outcome must(const std::string& command_line) const;

  /// Expects that status, and `words` on standard error.
  void expect_failure(const std::string& command_line, int status, const std::string& words) const;

  void write(const fs::path& name, std::string_view bytes) const;
  std::string read(const fs::path& name) const;
  bool exists(const fs::path& name) const;

  const fs::path folder;
};

/// A path in the checkout.
fs::path source_path(const fs::path& name);

/// `text` as one word for the shell.
std::string quote(const std::string& text);

/// Polls until `condition` holds. Throws after a minute.
void wait_until(const std::function<bool()>& condition);

/// The message of the `Error` that `action` throws; empty if it throws none.
std::string error_of(const std::function<void()>& action);

/// Why a test with this need cannot run; empty if it can. With `ANFE_SKIP_NOTHING` set, as in CI, an unmet
/// need fails the test.
std::string lacking(std::string_view need);

}  // namespace anfe::test

/// Skips the test unless its need is met (see docs/development.md). A need is one of:
/// - "ANFE_MODELS": the weights of the detectors and face embedders. Those that this folder lacks are
/// downloaded.
/// - A file of that folder which has no download, such as "gender-cnn.onnx".
/// - Another environment variable, such as "ANFE_FACES".
#define ANFE_NEEDS(need) \
  if (const std::string reason = anfe::test::lacking(need); !reason.empty()) GTEST_SKIP() << reason
