#pragma once

#include <fstream>
#include <optional>

#include "anfe/base/json.hpp"
#include "support/commands.hpp"

namespace anfe::test {

/// Headless Chromium, the program in `ANFE_BROWSER`, driven through its DevTools pipe. It resolves no host
/// name.
class Browser {
 public:
  /// Its profile, and anything that a page saves, go into `folder`.
  explicit Browser(const fs::path& folder);
  ~Browser();

  /// Waits until the page has loaded.
  void open(const fs::path& page, int width = 1280, int height = 900);

  /// The value of a JavaScript expression, after awaiting it. Throws if the script does.
  Json evaluate(const std::string& expression);

  /// A real key press: "f", "ArrowLeft", "Enter".
  void press(const std::string& key);

  /// Any method of the DevTools protocol, on the page.
  Json call(const std::string& method, const Json& parameters = Json::object());

  /// Uncaught exceptions, and errors such as a blocked request, since the start.
  const std::vector<std::string>& errors() const { return errors_; }

 private:
  Json receive();

  std::optional<Process> process_;
  std::ofstream requests_;
  std::ifstream replies_;
  std::string session_;
  int last_id_ = 0;
  int loads_ = 0;
  std::vector<std::string> errors_;
};

}  // namespace anfe::test
