#include "support/commands.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <map>
#include <thread>

#include "anfe/base/locations.hpp"
#include "anfe/base/progress.hpp"
#include "anfe/base/text.hpp"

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

/// The networks that `ANFE_MODELS` stands for and that the catalogue can download, with their files.
const std::map<std::string, std::string> downloadable_weights = {
    {"arcface", "arcface.onnx"},
    {"centerface", "centerface.onnx"},
    {"dlib", "dlib_face_recognition_resnet_model_v1.dat"},
    {"dlib-landmarks", "shape_predictor_5_face_landmarks.dat"},
    {"facenet512", "facenet512.onnx"},
    {"retinaface", "retinaface.onnx"},
    {"yunet", "yunet.onnx"}};

bool is_supplied(const std::string& file) {
  const fs::path supplied = environment_variable("ANFE_MODELS");
  return !supplied.empty() && fs::exists(supplied / file);
}

/// A folder that lasts as long as the test program.
struct LastingFolder {
  const fs::path path = new_folder();

  ~LastingFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }
};

/// Downloads what `ANFE_MODELS` lacks, and points the variable at a folder of links to all the files. Returns
/// why that failed, or nothing.
std::string complete_weights() {
  std::vector<std::string> missing;
  for (const auto& [name, file] : downloadable_weights) {
    if (!is_supplied(file)) missing.push_back(name);
  }
  if (missing.empty()) return "";

  static const LastingFolder links;
  const Outcome pull = Process("anfe-models pull --quiet " + join(missing, " "), fs::current_path()).wait();
  if (pull.status != 0) return fmt::format("ANFE_MODELS lacks {} ({})", join(missing), trim(pull.err));
  if (const fs::path supplied = environment_variable("ANFE_MODELS"); !supplied.empty()) {
    for (const fs::directory_entry& file : fs::directory_iterator(fs::absolute(supplied)))
      fs::create_symlink(file.path(), links.path / file.path().filename());
  }
  for (const std::string& name : missing) {
    const std::string& file = downloadable_weights.at(name);
    fs::create_symlink(user_cache_folder() / "models" / file, links.path / file);
  }
  setenv("ANFE_MODELS", links.path.c_str(), 1);
  return "";
}

std::string obstacle_to(std::string_view need) {
  if (need == "ANFE_MODELS") {
    static const std::string obstacle = complete_weights();
    return obstacle;
  }
  const std::string name(need);
  if (need.ends_with(".onnx")) return is_supplied(name) ? "" : "ANFE_MODELS lacks " + name;
  return environment_variable(name.c_str()).empty() ? name + " is not set" : "";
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

std::string lacking(std::string_view need) {
  std::string reason = obstacle_to(need);
  if (reason.empty()) return "";
  reason += "; see docs/development.md";
  if (!environment_variable("ANFE_SKIP_NOTHING").empty()) ADD_FAILURE() << reason;
  return reason;
}

}  // namespace anfe::test
