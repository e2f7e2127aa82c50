#include "format/latex_layout.hpp"

#include <fmt/format.h>

#include <array>

#include "format/latex_text.hpp"
#include "format/tikz.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

struct TypeSize {
  const char* command;
  double em;            // in points
  double gutter;        // in points, between columns
  std::size_t columns;  // of a table's characters that are sure to fit across the page
};
constexpr std::array<TypeSize, 3> type_sizes = {
    {{"\\small", 9.25, 4.4, 100},
     {"\\footnotesize", 8.5, 4.4, 109},
     {"\\scriptsize\\setlength\\tabcolsep{1.2pt}", 7.97, 2.4, 116}}};
constexpr double line_points = 483;

double column_ems(const std::string& head, std::size_t characters) {
  return std::max(0.52 * static_cast<double>(characters) + 0.5, head.starts_with("Δw") ? 2.3 : 0);
}

std::string latex_of(const Heading& heading) {
  if (heading.level == 1)
    return "{\\LARGE\\bfseries " + escape_latex(heading.text) + "\\par}\\medskip\n";
  return (heading.level == 2 ? "\\subsection*{" : "\\subsubsection*{") +
         escape_latex(heading.text) + "}\n";
}

std::string latex_of(const Paragraph& paragraph) {
  return escape_latex(paragraph.text) +
         (paragraph.text.ends_with(':') ? "\\par\\nopagebreak\n" : "\n");
}

std::string latex_of(const Bullets& bullets) {
  std::string text = "\\begin{itemize}\n";
  for (const std::string& item : bullets.items) text += "\\item{} " + escape_latex(item) + "\n";
  return text + "\\end{itemize}\n";
}

std::string latex_of(const Definitions& definitions) {
  if (definitions.entries.empty()) return "";
  std::string text = "\\begin{description}\n";
  for (const auto& entry : definitions.entries) {
    text += "\\item[{" + escape_latex(entry.term) + "}]";
    bool is_labelled = false;  // A line with no label then goes on from the one above.
    for (const auto& line : entry.lines) {
      text += &line != entry.lines.data() ? "\\newline\n"
              : line.label.empty()        ? " "
                                          : "\\mbox{}\\newline\n";
      is_labelled |= !line.label.empty();
      text += !is_labelled ? escape_latex(line.text)
                           : "\\makebox[5em][l]{\\emph{" + escape_latex(line.label) +
                                 "}}\\parbox[t]{\\dimexpr\\linewidth-5em}{\\raggedright\\strut " +
                                 escape_latex(line.text) + "\\strut}";
    }
    text += "\n";
  }
  return text + "\\end{description}\n";
}

/// Every column gets a set width, so that one run of LaTeX lines the table up.
std::string band_markup(const Table& table, const std::vector<std::size_t>& band,
                        const std::vector<std::size_t>& widths, const TypeSize& size) {
  std::string columns = table.to_fill_in ? "|" : "";
  std::size_t used = 0;
  for (const std::size_t column : band) {
    const std::size_t left = size.columns - std::min(used, size.columns - 30);
    const bool wraps =
        widths[column] + 2 > left || (table.ends_in_prose && column + 1 == widths.size());
    const double ems = column_ems(table.head[column], std::min(widths[column], left - 2));
    if (table.to_fill_in) {
      columns += fmt::format(
          ">{{\\centering\\arraybackslash}}p{{\\dimexpr\\linewidth/{}-2.2\\tabcolsep}}|",
          band.size());
    } else {
      columns += fmt::format("{}>{{\\ragged{}\\arraybackslash}}p{{{:.1f}em}}",
                             wraps ? "@{\\quad}" : "", wraps ? "right" : "left", ems);
    }
    used += widths[column] + 2;
  }
  const auto row = [&](const Cells& cells) {
    Cells chosen;
    for (const std::size_t column : band) chosen.push_back(escape_latex(cells[column]));
    // The columns of a table to fill in are all as wide, so a heading such as A.score may have to
    // break.
    for (std::string& cell : chosen) {
      if (table.to_fill_in && &cells == &table.head) cell = replaced(cell, ".", ".\\allowbreak{}");
    }
    return joined(chosen, " & ") + " \\\\";
  };
  std::string text = std::string("{") + size.command +
                     (table.to_fill_in ? "\\renewcommand\\arraystretch{1.9}" : "") +
                     "\\begin{longtable}[l]{" + columns + "}\n\\hline\n" + row(table.head) +
                     "\n\\hline\n\\endhead\n\\hline\n\\endlastfoot\n";
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    const bool ends_group =
        i + 1 < table.rows.size() &&
        (table.to_fill_in || (table.key_columns > 1 && table.rows[i][0] != table.rows[i + 1][0]));
    text += row(table.rows[i]) + (ends_group ? " \\hline\n" : "\n");
  }
  return text + "\\end{longtable}}\n";
}

/// In the largest type at which it stays whole or, failing that, in bands.
std::string latex_of(const Table& table) {
  const std::vector<std::size_t> widths = column_widths(table);
  for (TypeSize size : type_sizes) {
    double points = 0;
    for (std::size_t column = 0; column < widths.size(); ++column)
      points += column_ems(table.head[column], widths[column]) * size.em + size.gutter;
    if (points <= line_points && !table.ends_in_prose) size.columns = 1000;
    if (const auto whole = bands(table, size.columns); whole.size() == 1)
      return band_markup(table, whole[0], widths, size);
  }
  const bool tight_saves_a_band =
      bands(table, type_sizes[2].columns).size() < bands(table, type_sizes[1].columns).size();
  const TypeSize& size = type_sizes[tight_saves_a_band ? 2 : 1];
  std::string text;
  for (const std::vector<std::size_t>& band : bands(table, size.columns))
    text += band_markup(table, band, widths, size);
  return text;
}

std::string latex_of(const Listing& listing) {
  Cells lines;
  for (const std::string& line : listing.lines)
    lines.push_back("\\mbox{" + replaced(replaced(escape_latex(line), " ", "\\ "), "-", "{-}") +
                    "}");
  return "\\begin{quote}\\ttfamily\n" + joined(lines, "\\\\\n") + "\n\\end{quote}\n";
}

std::string latex_of(const Figure& figure) {
  std::string picture = "\\begin{center}\n" + tikz_picture(figure.drawing) + "\\end{center}\n";
  if (figure.caption.empty()) return picture;
  return "\\begin{minipage}{\\linewidth}\n" + picture + escape_latex(figure.caption) +
         "\n\\end{minipage}\n";
}

}  // namespace

std::string as_latex(const Document& document) {
  std::string body;
  bool has_figures = false;
  for (const Block& block : document) {
    const auto* heading = std::get_if<Heading>(&block);
    if (heading != nullptr && heading->level == 1 && !body.empty()) body += "\\clearpage\n";
    body += std::visit([](const auto& kind) { return latex_of(kind); }, block) + "\n";
    has_figures |= std::holds_alternative<Figure>(block);
  }
  return "\\documentclass[a4paper]{article}\n\\usepackage[margin=2cm]{geometry}\n\\usepackage{"
         "amsmath,amssymb,array,iftex,longtable}\n" +
         latex_fonts(body) + (has_figures ? tikz_preamble() : "") +
         "\\setlength\\parindent{0pt}\\setlength\\parskip{5pt}\\setlength\\tabcolsep{2.2pt}"
         "\\setlength\\extrarowheight{1.5pt}\\sloppy\n\\begin{document}\n\n" +
         body + "\\end{document}\n";
}

}  // namespace perceptrace
