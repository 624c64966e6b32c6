#include "support/commands.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <thread>

#include "anfe/base/locations.hpp"
#include "anfe/base/progress.hpp"

namespace anfe::test {
namespace {

constexpr std::uint64_t max_output_bytes = 1'000'000'000;

fs::path new_folder() {
  std::string name = fs::temp_directory_path() / "anfe-test-XXXXXX";
  if (!mkdtemp(name.data())) throw Error("cannot create {}", name);
  return fs::canonical(name);
}

fs::path capture_file() {
  static std::atomic<int> count = 0;
  return fs::temp_directory_path() / fmt::format("anfe-test-{}-{}.txt", getpid(), count++);
}

}  // namespace

Process::Process(const std::string& command_line, const fs::path& folder)
    : out_(capture_file()), err_(capture_file()) {
  const std::string script =
      fmt::format("exec </dev/null >{} 2>{}; cd {}; PATH={}:$PATH; set -o pipefail\n{}", quote(out_),
                  quote(err_), quote(folder), quote(ANFE_BIN_FOLDER), command_line);
  write_file(out_, "");
  write_file(err_, "");
  id_ = fork();
  if (id_ == 0) {
    setpgid(0, 0);
    std::signal(SIGPIPE, SIG_DFL);  // a test's own server ignores it
    execl("/bin/bash", "bash", "-c", script.c_str(), nullptr);
    _exit(127);
  }
  setpgid(id_, id_);
}

Process::~Process() {
  if (id_ > 0) {
    signal(SIGKILL);
    waitpid(id_, nullptr, 0);
  }
  std::error_code ignored;
  fs::remove(out_, ignored);
  fs::remove(err_, ignored);
}

void Process::signal(int number) const {
  if (id_ > 0) kill(-id_, number);
}

Outcome Process::wait() {
  int status = 0;
  waitpid(id_, &status, 0);
  id_ = 0;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(out_, max_output_bytes),
          read_file(err_, max_output_bytes)};
}

InFolder::InFolder() : folder(new_folder()) {}

InFolder::~InFolder() {
  std::error_code ignored;
  fs::remove_all(folder, ignored);
}

Outcome InFolder::run(const std::string& command_line) const { return Process(command_line, folder).wait(); }

Outcome InFolder::must(const std::string& command_line) const {
  Outcome outcome = run(command_line);
  if (outcome.status != 0)
    throw Error("`{}` gave status {}:\n{}{}", command_line, outcome.status, outcome.out, outcome.err);
  return outcome;
}

void InFolder::expect_failure(const std::string& command_line, int status, const std::string& words) const {
  const Outcome outcome = run(command_line);
  EXPECT_EQ(outcome.status, status) << command_line << '\n' << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr(words)) << command_line;
}

void InFolder::write(const fs::path& name, std::string_view bytes) const {
  make_folder((folder / name).parent_path());
  std::ofstream(folder / name, std::ios::binary) << bytes;
}

std::string InFolder::read(const fs::path& name) const { return read_file(folder / name, max_output_bytes); }

bool InFolder::exists(const fs::path& name) const { return fs::exists(folder / name); }

fs::path source_path(const fs::path& name) { return ANFE_SOURCE_FOLDER / name; }

std::string quote(const std::string& text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

void wait_until(const std::function<bool()>& condition) {
  for (const Stopwatch watch; !condition(); std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
    if (watch.seconds() > 60) throw Error("waited a minute in vain");
  }
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

std::string lacking(const char* variable) {
  if (!environment_variable(variable).empty()) return "";
  std::string reason = fmt::format("{} is not set; docs/development.md says what it holds", variable);
  if (!environment_variable("ANFE_SKIP_NOTHING").empty()) ADD_FAILURE() << reason;
  return reason;
}

}  // namespace anfe::test
