#include "cli/command.hpp"

#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <set>
#include <sstream>

#include "anfe/base/console.hpp"
#include "anfe/base/file.hpp"
#include "anfe/base/interrupt.hpp"
#include "anfe/base/streams.hpp"
#include "anfe/image/opencv_settings.hpp"
#include "cli/list_values.hpp"

namespace anfe::cli {
namespace {

/// The library names an option as `min_size`, and here that is --min-size.
std::string with_flags(std::string message, const std::vector<std::string>& flags) {
  for (const std::string& flag : flags) {
    std::string name = '`' + flag + '`';
    std::ranges::replace(name, '-', '_');
    for (std::size_t at = message.find(name); at != std::string::npos; at = message.find(name, at))
      message.replace(at, name.size(), "--" + flag);
  }
  return message;
}

/// TOML with any line ending. CLI11 would take a file whose lines end in CR for one long comment.
class ConfigFile : public CLI::ConfigTOML {
 public:
  std::vector<CLI::ConfigItem> from_config(std::istream& input) const override {
    constexpr std::size_t max_bytes = 1'000'000;
    std::string text(max_bytes + 1, '\0');
    text.resize(input.read(text.data(), std::ssize(text)).gcount());
    if (text.size() > max_bytes) throw CLI::ConfigError("above the limit of 1 MB");
    std::ranges::replace(text, '\r', '\n');
    std::istringstream lines(text);
    return CLI::ConfigTOML::from_config(lines);
  }
};

/// An empty name is usually a shell variable that was never set.
fs::path to_path(const std::string& flags, const std::string& name) {
  if (name.empty()) throw UsageError("{} is empty; it needs a file or folder", flags);
  return name;
}

/// glibc sets aside 64 MB of addresses for each thread, which count against `ulimit -v`.
void spare_addresses_if_limited() {
  rlimit addresses{};
  if (getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY) mallopt(M_ARENA_MAX, 1);
}

/// One spelling for each place that can be written to.
fs::path target_of(const fs::path& output) {
  if (const auto descriptor = descriptor_named(output)) return std::to_string(*descriptor);
  std::error_code ignored;
  return is_stream(output) ? output : fs::weakly_canonical(fs::absolute(output), ignored);
}

/// What stands before a subcommand's name must be options, each with at most one value.
std::size_t position_of_subcommand(Arguments arguments) {
  static const std::set<std::string_view> flags = {"-q", "--quiet", "-h", "--help", "--no-cache"};
  std::size_t position = 1;
  while (position < arguments.size() && arguments[position][0] == '-') {
    const std::string_view option = arguments[position++];
    const bool has_its_value =
        option.starts_with("--") ? option.find('=') != std::string_view::npos : option.size() > 2;
    if (!flags.contains(option) && !has_its_value) ++position;
  }
  return position;
}

}  // namespace

Command::Command(const std::string& name, const std::string& description, const std::string& example)
    : CLI::App(description, name) {
  footer("Example:\n  " + example);
  get_formatter()->enable_footer_formatting(false);
  option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  config_formatter(std::make_shared<ConfigFile>());
  allow_config_extras(CLI::config_extras_mode::error);
  set_version_flag("--version", "ANFE " ANFE_VERSION)->group("General");
  get_help_ptr()->group("General");
  set_config("--config", "", "Read options from this TOML file, as `name = value`")
      ->type_name("FILE")
      ->group("General");
  add_flag("-q,--quiet", quiet_, "Write no progress and no notes")->group("General");
}

int Command::run(Arguments arguments, const std::function<void()>& body) {
  catch_interrupts();
  configure_opencv_for_command();
  spare_addresses_if_limited();
  std::signal(SIGXFSZ, SIG_IGN);  // past a limit on file size, the write fails and is reported
  try {
    std::vector<std::string> words = with_options_repeated(*this, {arguments.begin() + 1, arguments.end()});
    std::ranges::reverse(words);  // as CLI11 takes them
    parse(words);
    take_over_standard_streams();
    listen_on_standard_error(quiet_, [flags = long_flags()](std::string_view message) {
      return with_flags(std::string(message), flags);
    });
    check_outputs();
    body();
    return 0;
  } catch (const CLI::Success& request) {
    return exit(request);
  } catch (const CLI::ConfigError& error) {
    return report(fmt::format("{}: {}; its keys are this command's long options",
                              get_config_ptr()->as<std::string>(), error.what()),
                  2);
  } catch (const CLI::ParseError& error) {
    return report(error.what(), 2);
  } catch (const OutputClosed&) {
    std::signal(SIGPIPE, SIG_DFL);  // ends as other filters do
    return std::raise(SIGPIPE);
  } catch (const Interrupted& stop) {
    return report(stop.what(), 130);
  } catch (const Error& error) {
    return report(error.what(), error.exit_status());
  } catch (const std::bad_alloc&) {
    return report("out of memory", 1);
  } catch (const std::exception& error) {
    return report(error.what(), 1);
  }
}

std::vector<std::string> Command::long_flags() const {
  std::vector<std::string> flags = {"detector", "embedder"};  // anfe-models advises these too
  for (const CLI::Option* option : get_options())
    std::ranges::copy(option->get_lnames(), std::back_inserter(flags));
  return flags;
}

int Command::report(const std::string& message, int status) const {
  write_message(fmt::format("{}: {}", get_name(), with_flags(message, long_flags())));
  if (status == 2) write_message(fmt::format("Run '{} --help' for the options and an example.", get_name()));
  return status;
}

void Command::check_outputs() const {
  std::vector<fs::path> inputs;
  if (!get_config_ptr()->empty()) inputs.emplace_back(get_config_ptr()->as<std::string>());
  for (const fs::path* path : paths_) {
    if (std::ranges::count(outputs_, path, &Output::path) == 0) inputs.push_back(*path);
  }
  for (const std::vector<fs::path>* list : path_lists_) std::ranges::copy(*list, std::back_inserter(inputs));

  std::set<fs::path> targets;
  for (const auto& [path, kind] : outputs_) {
    if (path->empty()) continue;
    if (!is_stream(*path)) check_not_an_input(*path, inputs);
    if (*path != "/dev/null" && !targets.insert(target_of(*path)).second)
      throw UsageError("{} is also another output; choose another name", *path);
    reserve_output(*path, kind());
  }
}

CLI::Option* Command::add_text(const std::string& flags, const std::string& help,
                               const std::function<void(const std::string&)>& use) {
  return add_option_function<std::string>(flags, use, help);
}

CLI::Option* Command::add_path(const std::string& flags, fs::path& path, const std::string& help) {
  paths_.push_back(&path);
  return add_text(flags, help, [&path, flags](const std::string& given) { path = to_path(flags, given); })
      ->type_name("PATH");
}

CLI::Option* Command::add_paths(const std::string& flags, std::vector<fs::path>& paths,
                                const std::string& help) {
  path_lists_.push_back(&paths);
  const auto use = [&paths, flags](const std::vector<std::string>& given) {
    for (const std::string& name : given) paths.push_back(to_path(flags, name));
  };
  return add_option_function<std::vector<std::string>>(flags, use, help)
      ->type_name("PATH")
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

CLI::Option* Command::add_output(const std::string& flags, fs::path& path, OutputKind kind,
                                 const std::string& help) {
  return add_output(flags, path, [kind] { return kind; }, help);
}

CLI::Option* Command::add_output(const std::string& flags, fs::path& path,
                                 const std::function<OutputKind()>& kind, const std::string& help) {
  outputs_.push_back({&path, kind});
  return add_path(flags, path, help)->type_name("FILE");
}

CLI::Option* Command::add_list(const std::string& flags, const std::string& help,
                               const std::function<void(const std::vector<std::string>&)>& use) {
  const auto split_and_use = [use, flags](const std::vector<std::string>& given) {
    std::vector<std::string> values;
    for (const std::string& list : given) {
      for (const std::string_view value : split(list, ",")) values.emplace_back(trim(value));
    }
    if (values.empty()) throw UsageError("{} needs at least one value", flags);
    use(values);
  };
  return add_option_function<std::vector<std::string>>(flags, split_and_use, help)
      ->type_name("A,B")
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

CLI::Option* Command::add_list(const std::string& flags, std::vector<std::string>& values,
                               const std::string& help) {
  return add_list(flags, help, [&values](const std::vector<std::string>& given) { values = given; })
      ->default_str(join(values, ","));
}

CLI::Option* Command::add_parsed_integer(const std::string& flags, const std::string& help,
                                         std::int64_t lowest, std::int64_t highest,
                                         const std::function<void(std::int64_t)>& use) {
  return add_text(flags, help,
                  [=](const std::string& given) {
                    const auto value = parse_integer(given);
                    if (!value || *value < lowest || *value > highest) {
                      throw UsageError("{} takes a whole number from {} to {}, not '{}'", flags, lowest,
                                       highest, given);
                    }
                    use(*value);
                  })
      ->type_name("N");
}

CLI::Option* Command::add_parsed_number(const std::string& flags, const std::string& help, double lowest,
                                        double highest, const std::function<void(double)>& use) {
  const auto parse_and_use = [=](const std::string& given) {
    const auto number = parse_number(given);
    if (!number || *number < lowest || *number > highest) {
      throw UsageError("{} takes a number from {} to {}, not '{}'", flags, lowest, highest, given);
    }
    use(*number);
  };
  return add_text(flags, help, parse_and_use)->type_name("X");
}

CLI::Option* Command::add_number(const std::string& flags, double& value, const std::string& help,
                                 double lowest, double highest) {
  return add_parsed_number(flags, help, lowest, highest, [&value](double given) { value = given; })
      ->default_str(fmt::to_string(value));
}

CLI::Option* Command::add_number(const std::string& flags, std::optional<double>& value,
                                 const std::string& help, double lowest, double highest) {
  return add_parsed_number(flags, help, lowest, highest, [&value](double given) { value = given; });
}

CLI::Option* Command::add_seed(std::uint64_t& seed) {
  return add_integer("--seed", seed, "The seed that decides every shuffle and random draw", 0,
                     std::int64_t{1} << 53)
      ->default_str(std::to_string(seed));
}

CLI::Option* Command::add_jobs(int& jobs) {
  return add_integer("-j,--jobs", jobs,
                     "Use this many threads; the result does not depend on it. Default: the cores that the "
                     "job may use",
                     1, 1024)
      ->group("General");
}

CLI::Option* Command::add_output_folder(fs::path& folder) {
  return add_path("-o,--output", folder, "Write the output into this folder")->type_name("DIR")->required();
}

int dispatch(Arguments arguments, const std::string& name, const std::string& description,
             const std::string& example, std::span<const Subcommand> subcommands) {
  const std::size_t position = position_of_subcommand(arguments);
  if (const Subcommand* chosen =
          position < arguments.size() ? find_named(subcommands, arguments[position]) : nullptr) {
    std::vector<char*> rest(arguments.begin(), arguments.end());
    rest.erase(rest.begin() + position);
    return chosen->run(rest);
  }
  Command command(name, description, example);
  for (const Subcommand& subcommand : subcommands) {
    command.add_subcommand(std::string(subcommand.name), std::string(subcommand.summary));
  }
  command.allow_extras();
  return command.run(arguments, [&] {
    throw UsageError("the first argument must be one of {}", join(names_of(subcommands)));
  });
}

}  // namespace anfe::cli
