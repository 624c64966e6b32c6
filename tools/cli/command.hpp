#pragma once

#include <CLI/CLI.hpp>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "anfe/base/names.hpp"
#include "anfe/base/output_files.hpp"

namespace anfe::cli {

using Arguments = std::span<char*>;

/// One command line. It has `--help` with an example, `--version`, `--quiet` and `--config`.
class Command : public CLI::App {
 public:
  Command(const std::string& name, const std::string& description, const std::string& example);

  /// Parses, runs `body`, and turns any failure into a message and an exit status.
  int run(Arguments arguments, const std::function<void()>& body);

  /// A file to write. It is checked before `body` runs, and never replaces an input or another kind of file.
  CLI::Option* add_output(const std::string& flags, std::filesystem::path& path, OutputKind kind,
                          const std::string& help);

  /// The same, where the kind depends on other options.
  CLI::Option* add_output(const std::string& flags, std::filesystem::path& path,
                          const std::function<OutputKind()>& kind, const std::string& help);

  /// Keeps every output off these files, which another kind of option names.
  void add_inputs(const std::vector<std::filesystem::path>& paths) { path_lists_.push_back(&paths); }

  /// Values separated by commas or spaces. The option may be repeated.
  CLI::Option* add_list(const std::string& flags, std::vector<std::string>& values, const std::string& help);
  CLI::Option* add_list(const std::string& flags, const std::string& help,
                        const std::function<void(const std::vector<std::string>&)>& use);

  /// Names are taken byte for byte, whatever their encoding.
  CLI::Option* add_path(const std::string& flags, std::filesystem::path& path, const std::string& help);
  CLI::Option* add_paths(const std::string& flags, std::vector<std::filesystem::path>& paths,
                         const std::string& help);

  /// A whole number from `lowest` to `highest`.
  template <typename Number>
  CLI::Option* add_integer(const std::string& flags, Number& value, const std::string& help,
                           std::int64_t lowest, std::int64_t highest = 1'000'000'000) {
    return add_parsed_integer(flags, help, lowest, highest, [&value](std::int64_t given) { value = given; });
  }

  /// A number from `lowest` to `highest`. Its default is shown.
  CLI::Option* add_number(const std::string& flags, double& value, const std::string& help, double lowest,
                          double highest);

  /// The same, left unset unless it is given.
  CLI::Option* add_number(const std::string& flags, std::optional<double>& value, const std::string& help,
                          double lowest, double highest);

  /// A name from `table`, whose rows are `Named` values.
  template <typename Value, typename Table>
  CLI::Option* add_choice(const std::string& flags, Value& value, const Table& table,
                          const std::string& help) {
    return add_text(flags, help,
                    [&value, &table, flags](const std::string& given) {
                      value = named(table, given, flags.c_str()).value;
                    })
        ->type_name(join(names_of(table), "|"));
  }

  /// Text that `use` interprets. It throws `UsageError` for a wrong one.
  CLI::Option* add_text(const std::string& flags, const std::string& help,
                        const std::function<void(const std::string&)>& use);

  CLI::Option* add_seed(std::uint64_t& seed);
  CLI::Option* add_jobs(int& jobs);

  /// `-o DIR`, which is required.
  CLI::Option* add_output_folder(std::filesystem::path& folder);

 private:
  struct Output {
    const std::filesystem::path* path;
    std::function<OutputKind()> kind;
  };

  CLI::Option* add_parsed_integer(const std::string& flags, const std::string& help, std::int64_t lowest,
                                  std::int64_t highest, const std::function<void(std::int64_t)>& use);
  CLI::Option* add_parsed_number(const std::string& flags, const std::string& help, double lowest,
                                 double highest, const std::function<void(double)>& use);
  void check_outputs() const;
  std::vector<std::string> long_flags() const;

  /// Writes the message, and gives the status back.
  int report(const std::string& message, int status) const;

  bool quiet_ = false;
  std::vector<Output> outputs_;
  std::vector<const std::filesystem::path*> paths_;
  std::vector<const std::vector<std::filesystem::path>*> path_lists_;
};

struct Subcommand {
  std::string_view name;
  std::string_view summary;
  int (*run)(Arguments);
};

/// Runs the subcommand that the first argument names. Its options may stand before it.
int dispatch(Arguments arguments, const std::string& name, const std::string& description,
             const std::string& example, std::span<const Subcommand> subcommands);

}  // namespace anfe::cli
