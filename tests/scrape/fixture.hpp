#pragma once

#include <chrono>
#include <set>

#include "anfe/base/digest.hpp"
#include "anfe/dataset/manifest.hpp"
#include "support/commands.hpp"
#include "support/wiki.hpp"

namespace anfe::test {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

/// A wiki with three people on each page of a category, and a folder `out` to scrape it into.
class Scrape : public InFolder {
 protected:
  std::string command(const std::string& options = "") const {
    return "env -u http_proxy -u all_proxy -u ALL_PROXY anfe-scrape -o out --delay 0 --site " + wiki.url() +
           " " + options;
  }

  /// Adds "Actor 1" to "Actor COUNT".
  void add_actors(int count) {
    for (int i = 1; i <= count; ++i) add("Actor " + std::to_string(i), Label::male);
  }

  void add(const std::string& name, Label label, const std::string& born = "March 5, 1990") {
    wiki.add({.name = name, .label = label, .born = born, .photo = fake_jpeg(name)});
  }

  /// Makes the page of a person who was added show this image.
  void show(const std::string& name, const std::string& image) {
    wiki.serve(page_target(name), {{.body = person_html({.name = name}, image)}});
  }

  /// The manifest, after checking each row against its file.
  std::vector<Sample> rows() const {
    std::vector<Sample> samples = read_manifest(folder / "out/manifest.csv");
    for (Sample& sample : samples) EXPECT_EQ(sha256_of_file(sample.path), sample.columns["digest"]);
    return samples;
  }

  Sample row(const std::string& path) const {
    for (const Sample& sample : rows()) {
      if (sample.path == folder / "out" / path) return sample;
    }
    throw Error("the manifest has no row for {}", path);
  }

  std::vector<std::string> people() const {
    std::vector<std::string> names;
    for (const Sample& sample : rows()) {
      if (!sample.person.empty()) names.push_back(sample.person);
    }
    return names;
  }

  /// What was asked for more than once, apart from robots.txt, which each run reads.
  std::vector<std::string> repeats() const {
    std::set<std::string> seen;
    std::vector<std::string> repeated;
    for (const std::string& target : wiki.requests()) {
      if (!seen.insert(target).second && target != "/robots.txt") repeated.push_back(target);
    }
    return repeated;
  }

  static std::string years_ago(int years) {
    using namespace std::chrono;
    return std::to_string(static_cast<int>(year_month_day(floor<days>(system_clock::now())).year()) - years);
  }

  FakeWiki wiki{3};
};

}  // namespace anfe::test
