#include "support/faces.hpp"

#include <cstdlib>

#include "anfe/base/text.hpp"

namespace anfe::test {

WithSample::WithSample() {
  for (const char* part : {"train", "test"})
    fs::copy(source_path("data/sample") / part, folder / part, fs::copy_options::recursive);
  // The variables are split at spaces, so the cache is reached through a link.
  make_folder(ANFE_BIN_FOLDER "/../test-cache");
  fs::create_directory_symlink(ANFE_BIN_FOLDER "/../test-cache", folder / ".shared-cache");
  setenv("HUB", "--detector hog --embedder dinov2", 1);
  setenv("QUICK", "--detector hog --embedder dinov2 --cache .shared-cache", 1);
}

void WithSample::edit(const fs::path& name, const std::function<void(Json&)>& change) const {
  Json document = json(name);
  change(document);
  write(name, to_text(document));
}

std::vector<Json> WithSample::predict(const std::string& arguments) const {
  const std::string output = must("anfe-predict " + arguments).out;
  std::vector<Json> lines;
  for (const std::string_view line : split(output, "\n")) lines.push_back(Json::parse(line));
  return lines;
}

Json WithSample::timeless(const fs::path& name) const {
  Json results = json(name);
  results.erase("times");
  return results;
}

Json summary_of(const Json& results, const std::string& key) {
  for (const Json& row : results.at("summary")) {
    if (row["test_size"] == "all" && join({row["embedder"], row["rule"], row["train_size"]}, "/") == key)
      return row;
  }
  throw Error("no summary row {}", key);
}

}  // namespace anfe::test
