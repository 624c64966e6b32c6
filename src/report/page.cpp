#include "anfe/report/page.hpp"

#include <algorithm>

#include "anfe/base/digest.hpp"
#include "anfe/curate/average.hpp"
#include "anfe/image/codec.hpp"
#include "anfe/report/summary_tables.hpp"
#include "anfe/results/results_file.hpp"
#include "figures.hpp"

namespace anfe {
namespace {

constexpr std::string_view style =
#include "page.css.inc"
    ;

constexpr std::size_t mistakes_shown = 24;
constexpr SetSize faces_averaged{200};
constexpr int photo_side = 160;

std::string download(std::string_view label, std::string_view file, std::string_view type,
                     std::string_view content) {
  return fmt::format(R"(<a download="{}" href="{}">{}</a>)", file, data_url(type, content), label);
}

std::string table_html(const Table& table) {
  const auto link = [&](const char* label, const char* file, TableFormat format) {
    return download(label, file, "text/plain;charset=utf-8", render(table, format));
  };
  return fmt::format("{}<p class=save>Save as {} {} {}</p>\n", render_html(table),
                     link("CSV", "table.csv", TableFormat::csv),
                     link("Markdown", "table.md", TableFormat::markdown),
                     link("LaTeX", "table.tex", TableFormat::latex));
}

std::string figures_html(std::string_view kind, const std::vector<Figure>& figures) {
  std::string html = fmt::format("<div class=\"grid {}\">\n", kind);
  for (const Figure& figure : figures) {
    html += fmt::format("<figure>{}<figcaption>{} {}</figcaption></figure>\n", figure.svg,
                        escape_html(figure.caption),
                        download("Save SVG", "figure.svg", "image/svg+xml", figure.svg));
  }
  return html + "</div>\n";
}

std::string photo_html(const cv::Mat& picture, const std::string& caption) {
  if (picture.empty()) return "";
  return fmt::format("<figure><img alt=\"{0}\" src=\"{1}\"><figcaption>{0}</figcaption></figure>\n",
                     escape_html(caption), data_url("image/jpeg", encode_jpeg(picture, 85)));
}

std::string photo_section(const std::string& heading, const std::string& photos) {
  return fmt::format("<h2>{}</h2>\n{}", escape_html(heading),
                     photos.empty()
                         ? "<p class=note>The images are no longer where the evaluation read them.</p>\n"
                         : "<div class=\"grid photos\">\n" + photos + "</div>\n");
}

std::string photos_html(const Results& results) {
  const Scores& main = results.scores_of(results.main);
  Rows rows = results.counted();
  std::erase_if(rows, [&](std::size_t row) { return std::isnan(main.log_odds[row]); });

  PerLabel<Rows> classes = shuffle_classes(results.samples, rows, 0);
  PerLabel<std::string> averages;
  parallel_for(2, available_cores(), [&](std::size_t i) {
    Rows& faces = classes[both_labels[i]];
    faces.resize(std::min(faces.size(), faces_averaged.per_class));
    averages[both_labels[i]] =
        photo_html(average_portrait(results.samples, results.outcomes, faces, photo_side),
                   fmt::format("{}, {}", to_string(both_labels[i]), count_of(faces.size(), "face")));
  });
  std::string html = photo_section("Average test faces", averages.female + averages.male);

  std::erase_if(rows, [&](std::size_t row) {
    return label_of_score(main.log_odds[row]) == results.samples[row].label;
  });
  if (rows.empty()) return html + "<h2>Most confident mistakes</h2>\n<p>None.</p>\n";
  std::ranges::stable_sort(rows, std::greater(),
                           [&](std::size_t row) { return std::abs(main.log_odds[row]); });
  rows.resize(std::min(rows.size(), mistakes_shown));
  std::string mistakes;
  for (const std::size_t row : rows) {
    const Sample& sample = results.samples[row];
    const std::string p =
        main.calibrated ? fmt::format(", p(female) {:.3f}", probability_of(main.log_odds[row])) : "";
    mistakes += photo_html(
        read_portrait(sample, results.outcomes[row], photo_side),
        fmt::format("{}: labelled {}{}", fs::path(sample.path).filename(), to_string(sample.label), p));
  }
  return html + photo_section("Most confident mistakes", mistakes);
}

std::string headline_html(const Results& results) {
  const SummaryRow& row = results.row_of(results.main);
  const auto card = [](std::string_view name, const std::string& value) {
    return fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", name, value);
  };
  return fmt::format("<p>{} {}, training size {}, on {}</p>\n<dl class=cards>{}{}{}{}</dl>\n",
                     escape_html(embedder_cell(row)), escape_html(results.main.rule),
                     to_string(results.main.size), count_of(row.metrics.images, "image"),
                     card("Accuracy", percent(row.metrics.accuracy) + "%"),
                     card("Classified", percent(row.metrics.classified_share) + "%"),
                     card("AUC", decimal(row.metrics.auc, 4)),
                     card("Calibration error", decimal(row.metrics.calibration_error, 3)));
}

Table settings_table(const Results& results) {
  Table table{"All that decided these results", {"setting", "value"}, 2};
  for (const auto& [name, value] : fields_of(results.settings))
    table.rows.push_back({name, to_string(value)});
  return table;
}

std::string run_html(const Results& results, bool photos) {
  std::vector<Figure> figures = curve_figures(results);
  figures.insert(figures.begin(), comparison_figure({&results, 1}));
  std::string html = headline_html(results) + "<h2>Figures</h2>\n" + figures_html("charts", figures) +
                     "<h2>Confusion matrices</h2>\n" + figures_html("matrices", confusion_figures(results)) +
                     "<h2>Tables</h2>\n";
  for (const Table& table : summary_tables(results)) html += table_html(table);
  if (photos) html += photos_html(results);
  return html + "<h2>Settings</h2>\n<details><summary>Show</summary>" + render_html(settings_table(results)) +
         "</details>\n";
}

}  // namespace

void write_page(const PageOptions& options, std::span<const Results> runs) {
  if (options.path.empty()) return;
  const std::string title = runs.size() == 1 ? "ANFE results: " + escape_html(join(runs[0].datasets(), ","))
                                             : fmt::format("ANFE results: {} runs", runs.size());
  std::string html = fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{0}</title>
<style>
{1}</style>
<h1>{0}</h1>
)",
                                 title, style);
  if (runs.size() > 1)
    html += figures_html("charts", {comparison_figure(runs)}) + table_html(merge_runs(runs, false));
  for (const Results& run : runs) {
    if (runs.size() > 1) html += "<h1>" + escape_html(run.source.filename().native()) + "</h1>\n";
    html += run_html(run, options.photos);
  }
  html +=
      "<p class=note>The labels are the two that the datasets assign from appearance. They are not a "
      "person's gender identity.</p>\n</html>\n";
  write_file(options.path, html, options.photos ? Access::owner : Access::everyone);
}

}  // namespace anfe
