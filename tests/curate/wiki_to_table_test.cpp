#include "anfe/base/json.hpp"
#include "fixture.hpp"
#include "support/wiki.hpp"

namespace anfe::test {
namespace {

using WikiToTable = Curate;

TEST_F(WikiToTable, TheExampleRunsWithoutAndThenWithAReview) {
  FakeWiki wiki(20);
  for (int i = 0; i < 58; ++i) {
    const Label label = both_labels[i % 2];
    wiki.add({.name = fmt::format("Player {}", i),
              .label = i == 0 ? Label::male : label,
              .photo = encode_jpeg(portrait(label, i / 2))});
  }
  wiki.add(
      {.name = "Alias", .label = Label::male, .photo = encode_jpeg(resized(portrait(Label::male, 1), 0.6))});
  wiki.add({.name = "Logo", .label = Label::male, .photo = encode_jpeg(blotches(0))});
  wiki.add({.name = "Unsure",
            .label = Label::male,
            .photo = encode_jpeg(portrait(Label::male, 29)),
            .in_both_lists = true});
  const std::string command = fmt::format(
      "env -u http_proxy -u all_proxy -u ALL_PROXY SCRAPE_OPTIONS='--delay 0' "
      "FACE_OPTIONS='--detector hog --embedder dinov2 --cache cache' "
      "SPLIT_OPTIONS='--train-sizes 10 --test-sizes 10' {} {} 'my run'",
      quote(source_path("examples/wiki-to-table.sh")), wiki.url());

  EXPECT_THAT(must(command).out, HasSubstr("whitened"));
  const std::string players = "my run/wiki/players/";
  EXPECT_THAT(
      column("my run/clean.aside.csv", "reason"),
      ElementsAre(Pair(players + "Alias.jpg", "near_duplicate"), Pair(players + "Logo.jpg", "no_face")));
  EXPECT_THAT(column("my run/clean.csv", "flag"),
              ElementsAre(Pair(players + "Player_0.jpg", "likely wrong label"),
                          Pair(players + "Unsure.jpg", "in both lists")));

  write("decisions.csv", "path,decision\nwiki/players/Player_0.jpg,female\nwiki/players/Unsure.jpg,child\n");
  must(command + " decisions.csv");
  EXPECT_EQ(wiki.count(image_target("Player 0")), 1);
  for (const char* name : {"birth_date", "digest", "kind", "url", "doubt"})
    EXPECT_EQ(column("my run/parts/test.csv", name).size(), 20) << name;
  EXPECT_EQ(rows("my run/parts/train.csv").size(), 38);
  const Json summary = Json::parse(read("my run/results.json")).at("summary");
  ASSERT_FALSE(summary.empty());
  for (const Json& row : summary) {
    EXPECT_EQ(row.at("classified"), 20);
    EXPECT_GE(row.at("accuracy").get<double>(), 0.9);
  }
}

}  // namespace
}  // namespace anfe::test
