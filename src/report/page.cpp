#include "anfe/report/page.hpp"

#include <algorithm>

#include "anfe/base/digest.hpp"
#include "anfe/curate/average.hpp"
#include "anfe/image/codec.hpp"
#include "anfe/report/summary_tables.hpp"
#include "anfe/results/results_file.hpp"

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
  return fmt::format(R"(<a download="{}" href="{}">{}</a>)", escape_html(file), data_url(type, content),
                     label);
}

std::string table_html(const Table& table) {
  const auto link = [&](const char* label, const char* extension, TableFormat format) {
    return download(label, table.name + extension, "text/plain;charset=utf-8", render(table, format));
  };
  return fmt::format("{}<p class=save>Save as {} {} {}</p>\n", render_html(table),
                     link("CSV", ".csv", TableFormat::csv), link("Markdown", ".md", TableFormat::markdown),
                     link("LaTeX", ".tex", TableFormat::latex));
}

/// `kind` is the grid's class.
std::string figures_html(std::string_view heading, std::string_view kind,
                         const std::vector<Figure>& figures) {
  if (figures.empty()) return "";
  std::string html = fmt::format("<h2>{}</h2>\n<div class=\"grid {}\">\n", heading, kind);
  for (const Figure& figure : figures) {
    html += fmt::format("<figure{}>{}<figcaption>{} {}</figcaption></figure>\n",
                        figure.is_wide ? " class=wide" : "", figure.svg, escape_html(figure.caption),
                        download("Save SVG", figure.name + ".svg", "image/svg+xml", figure.svg));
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

std::string report_html(const Report& report, bool photos) {
  const Results* run = report.run;
  const bool has_main_method = run && !run->is_cross_dataset();
  std::string html = has_main_method ? headline_html(*run) : "";
  html += figures_html("Figures", "charts", report.figures);
  html += figures_html("Confusion matrices", "matrices", report.confusion_matrices);
  html += "<h2>Tables</h2>\n";
  for (const Table& table : report.tables) html += report.is_brief ? render_html(table) : table_html(table);
  const auto has_face = [](const Outcome& outcome) { return !outcome.detection.faces.empty(); };
  if (photos && !report.is_brief && has_main_method && std::ranges::any_of(run->outcomes, has_face))
    html += photos_html(*run);
  if (run)
    html += "<h2>Settings</h2>\n<details><summary>Show</summary>" + render_html(settings_table(*run)) +
            "</details>\n";
  return html;
}

std::string full_reports_html(const std::vector<Report>& reports, bool photos) {
  std::string html;
  for (const Report& report : reports) {
    if (reports.size() > 1 && report.run) html += "<h1>" + escape_html(report.run->name()) + "</h1>\n";
    html += report_html(report, photos);
  }
  return html;
}

/// The overview, and then each run behind its name.
std::string brief_reports_html(const std::vector<Report>& reports) {
  const Report& overview = reports.front();
  std::string html = fmt::format(
      R"(<p>This page compares the runs' best methods in a <a href="#table">table</a> and a )"
      R"(<a href="#figure">figure</a>, and then has <a href="#runs">each run's tables</a>. For a run's own )"
      "figures and photos, give <code>anfe-report</code> no more than {} files.</p>\n",
      max_runs_in_full);
  html += "<h2 id=table>Each run's best method</h2>\n";
  for (const Table& table : overview.tables) html += table_html(table);
  html += "<div id=figure>" + figures_html("Their accuracy", "overview", overview.figures) + "</div>\n";
  html += "<h2 id=runs>All methods, run by run</h2>\n";
  for (const Report& report : std::span(reports).subspan(1)) {
    html += fmt::format("<details class=run><summary>{}</summary>\n{}</details>\n",
                        escape_html(report.run->name()), report_html(report, false));
  }
  return html;
}

}  // namespace

void write_page(const fs::path& path, const std::vector<Report>& reports, bool photos) {
  const std::string title = reports.size() == 1
                                ? "ANFE results: " + escape_html(join(reports.front().run->datasets(), ","))
                                : fmt::format("ANFE results: {} runs", reports.size() - 1);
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
  html += reports.front().is_brief ? brief_reports_html(reports) : full_reports_html(reports, photos);
  html +=
      "<p class=note>The labels are the two that the datasets assign from appearance. They are not a "
      "person's gender identity.</p>\n</html>\n";
  write_file(path, html, photos ? Access::owner : Access::everyone);
}

}  // namespace anfe
