#include "format/tikz.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "format/latex_text.hpp"

namespace perceptrace {
namespace {

constexpr double page_points = 480;

std::string options(const Pen& pen, double scale) {
  constexpr std::array dashes = {"", ",dashed", ",densely dotted"};
  std::string text = fmt::format("line width={:.2f}pt{}", pen.width * scale,
                                 dashes.at(static_cast<std::size_t>(pen.dashes)));
  for (const auto& [name, hue] : {std::pair("draw", pen.stroke), std::pair("fill", pen.fill)}) {
    const auto index = static_cast<std::size_t>(hue);
    if (hue == Hue::none) continue;
    text += fmt::format(",{}=hue{}", name, index);
    if (palette()[index].opacity < 1)
      text += fmt::format(",{} opacity={}", name, palette()[index].opacity);
  }
  return text;
}

}  // namespace

std::string tikz_preamble() {
  std::string text = "\\usepackage{tikz}\n";
  for (std::size_t hue = 1; hue < palette().size(); ++hue) {
    std::string colour(palette()[hue].light);
    std::transform(colour.begin(), colour.end(), colour.begin(),
                   [](char digit) { return static_cast<char>(std::toupper(digit)); });
    text += fmt::format("\\definecolor{{hue{}}}{{HTML}}{{{}}}\n", hue, colour);
  }
  return text;
}

std::string tikz_picture(const Drawing& drawing) {
  const double scale =
      std::min({0.62, page_points / drawing.size.x, 1.3 * page_points / drawing.size.y});
  std::string text = fmt::format(
      "\\begin{{tikzpicture}}[x={0:.3f}pt,y=-{0:.3f}pt,even odd rule,line join=round,inner "
      "sep=0]\n",
      scale);
  text += fmt::format("\\useasboundingbox (0,0) rectangle ({:.0f},{:.0f});\n", drawing.size.x,
                      drawing.size.y);
  for (const Drawing::Placed& placed : drawing.overlays) {
    const auto at = [&](Point point) {
      return fmt::format("({:.1f},{:.1f})", point.x + placed.at.x, point.y + placed.at.y);
    };
    for (const Path& path : placed.overlay->paths) {
      text += "\\path[" + options(path.pen, scale) + "]";
      for (const Outline& outline : path.outlines) {
        for (std::size_t i = 0; i < outline.size(); ++i)
          text += (i == 0 ? " " : i % 6 == 0 ? "\n  --" : "--") + at(outline[i]);
        if (path.closed) text += "--cycle";
      }
      text += ";\n";
    }
    for (const auto& [centre, radius, pen] : placed.overlay->circles) {
      text += fmt::format("\\path[{}] {} circle[radius={:.2f}pt];\n", options(pen, scale),
                          at(centre), radius * scale);
    }
    for (const auto& [place, words, font] : placed.overlay->labels) {
      constexpr std::array anchors = {"mid west", "mid", "mid east"};
      text += fmt::format(
          "\\node[anchor={},text=hue{}{},font=\\sffamily{}\\fontsize{{{:.1f}}}{{0}}\\selectfont] "
          "at {} {{{}}};\n",
          anchors.at(static_cast<std::size_t>(font.anchor)), static_cast<int>(font.hue),
          font.upright ? ",rotate=90" : "", font.bold ? "\\bfseries" : "", font.size * scale,
          at(place), escape_latex(words));
    }
  }
  return text + "\\end{tikzpicture}\n";
}

}  // namespace perceptrace
