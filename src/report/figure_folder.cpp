#include "anfe/report/figure_folder.hpp"

#include <set>

#include "anfe/base/digest.hpp"
#include "anfe/report/pdf.hpp"

namespace anfe {
namespace {

/// Has a line for each file that was written here: its SHA-256, a space and its name.
constexpr const char* record_name = ".anfe-figures";
constexpr std::size_t max_record_bytes = 100'000'000, longest_name = 120;

/// Letters and digits joined by dashes, which LaTeX and any shell take as they are.
std::string plain_name(std::string_view words) {
  std::string name = lower_case(words);
  std::ranges::replace_if(name, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); }, '-');
  const std::vector<std::string_view> pieces = split(name, "-");
  return join({pieces.begin(), pieces.end()}, "-").substr(0, longest_name);
}

class FigureFolder {
 public:
  void add(const Figure& figure, const std::string& prefix) {
    const std::string name = new_name(prefix + figure.name, ".svg");
    const Access access = figure.is_photo ? Access::owner : Access::everyone;
    files_[name + ".svg"] = {figure.svg, access};
    files_[name + ".pdf"] = {svg_to_pdf(figure.svg), access};
    body_ += fmt::format("\\showfigure{{{}.pdf}}{{{}}}\n\n", name, escape_latex(figure.caption));
  }

  void add(const Table& table, const std::string& prefix) {
    const std::string name = new_name(prefix + table.name, ".csv");
    files_[name + ".csv"] = {render(table, TableFormat::csv)};
    files_[name + ".tex"] = {render(table, TableFormat::latex)};
    const char* command = table.rows.size() > latex_rows_a_page ? "showlongtable" : "showtable";
    body_ += fmt::format("\\{}{{{}.tex}}{{{}}}\n\n", command, name, escape_latex(table.title));
  }

  void write(const fs::path& folder) {
    files_["all.tex"] = {fmt::format("{}\\begin{{document}}\n\n{}\\end{{document}}\n", preamble, body_)};
    std::map<std::string, std::string> digests = read_record(folder / record_name);
    for (const auto& [name, file] : files_) {
      const fs::path path = folder / name;
      if (!is_free_for(path, file.bytes) &&
          !(digests.contains(name) && digests[name] == sha256_of_file(path)))
        throw Error(
            "{} was not written by ANFE, or has been changed, and would be lost; move it away, or choose "
            "another folder",
            path);
      digests[name] = sha256(file.bytes);
    }
    AtomicFiles written;
    for (const auto& [name, file] : files_) written.add(folder / name, file.access).write(file.bytes);
    AtomicFile& record = written.add(folder / record_name);
    for (const auto& [name, digest] : digests) record.write(fmt::format("{} {}\n", digest, name));
    written.commit();
  }

 private:
  struct File {
    std::string bytes;
    Access access = Access::everyone;
  };

  static constexpr const char* preamble = R"(\documentclass[a4paper]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{graphicx,caption}
\newsavebox{\drawing}
% A figure has its own size, unless that is larger than the page.
\newcommand{\showfigure}[2]{\sbox{\drawing}{\includegraphics{#1}}%
  \bigskip\noindent\begin{minipage}{\linewidth}\centering
  \includegraphics[width=\ifdim\wd\drawing>\linewidth\linewidth\else\wd\drawing\fi,height=0.85\textheight,keepaspectratio]{#1}
  \captionof{figure}{#2}\end{minipage}}
\newcommand{\showtable}[2]{\bigskip\noindent\begin{minipage}{\linewidth}\centering
  \captionof{table}{#2}\input{#1}\end{minipage}}
\newcommand{\showlongtable}[2]{\clearpage{\centering\captionof{table}{#2}\input{#1}\par}}
)";

  static std::map<std::string, std::string> read_record(const fs::path& path) {
    std::map<std::string, std::string> digests;
    const std::string text = fs::exists(path) ? read_file(path, max_record_bytes) : "";
    for (const std::string_view line : split(text, "\n")) {
      if (const auto words = split(line, " "); words.size() == 2) digests[std::string(words[1])] = words[0];
    }
    return digests;
  }

  std::string new_name(const std::string& words, const std::string& extension) const {
    std::string name = plain_name(words);
    for (int number = 2; files_.contains(name + extension); ++number)
      name = fmt::format("{}-{}", plain_name(words), number);
    return name;
  }

  std::map<std::string, File> files_;
  std::string body_;
};

}  // namespace

void write_figure_folder(const fs::path& folder, const std::vector<Report>& reports) {
  FigureFolder files;
  for (const Report& report : reports) {
    const std::string prefix =
        reports.size() > 1 && report.run ? report.run->source.stem().native() + "-" : "";
    for (const Figure& figure : report.figures) files.add(figure, prefix);
    for (const Figure& figure : report.confusion_matrices) files.add(figure, prefix);
    for (const Table& table : report.tables) files.add(table, prefix);
  }
  files.write(folder);
}

}  // namespace anfe
