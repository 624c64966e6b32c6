// The page is the controls, the list of images, the script, and last the pictures in the order of review. So
// it works as soon as the first have been read, however large the file is.
#include "anfe/curate/review_page.hpp"

#include "anfe/base/digest.hpp"
#include "anfe/base/json.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/base/text.hpp"
#include "anfe/dataset/manifest.hpp"

namespace anfe {
namespace {

constexpr std::string_view style =
#include "review.css.inc"
    ;
constexpr std::string_view controls =
#include "review.html.inc"
    ;
constexpr std::string_view script =
#include "review.js.inc"
    ;

/// What helps to decide, as "name: value".
Json facts_of(const Sample& sample) {
  Json facts = Json::array();
  if (!sample.person.empty()) facts.push_back("person: " + printable(sample.person));
  for (const std::string column : {"doubt", "birth_date", "age", "reason", "votes"}) {
    if (!sample.cell(column).empty()) facts.push_back(column + ": " + printable(sample.cell(column)));
  }
  return facts;
}

/// `row` is the image's line in the decisions file, up to the decision.
Json record_of(const ReviewCard& card) {
  const Sample& sample = *card.sample;
  std::string row = csv_line({card.name, card.digest, to_string(sample.label), ""});
  row.pop_back();
  return {{"name", card.name},
          {"label", to_string(sample.label)},
          {"flag", printable(sample.cell("flag"))},
          {"facts", facts_of(sample)},
          {"row", row}};
}

/// JSON that cannot end the element that holds it.
std::string inert(const Json& json) {
  std::string text;
  for (const char c : to_text(json)) text += c == '<' ? std::string("\\u003c") : std::string(1, c);
  return text;
}

}  // namespace

void write_review_page(const fs::path& file, const fs::path& dataset, const std::vector<Sample>& samples,
                       const ReviewOptions& options) {
  Json images = Json::array();
  std::vector<std::string> pictures;
  Sha256 identity;  // progress that was kept for other images, or another order, does not apply
  std::size_t not_shown = 0;
  for_each_card(dataset, samples, options, [&](const ReviewCard& card) {
    images.push_back(record_of(card));
    identity.add(card.name + '\n' + card.digest + '\n');
    pictures.push_back(card.picture);
    not_shown += card.picture.empty();
  });
  if (not_shown > 0) note("{} could not be read, and will have no picture", count_of(not_shown, "image"));

  AtomicFile page(file, Access::owner);
  page.write(fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>Review of {}</title>
<style>
{}</style>
{}<script type="application/json" id="data">{}</script>
<script>
{}</script>
)",
                         escape_html(fs::weakly_canonical(dataset).filename().native()), style, controls,
                         inert({{"id", identity.finish()}, {"images", std::move(images)}}), script));
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    page.write(fmt::format("<script type=\"text/plain\" id=\"picture-{}\">{}</script>\n", i,
                           pictures[i].empty() ? "" : data_url("image/jpeg", pictures[i])));
  }
  page.commit();
}

}  // namespace anfe
