#include "format/svg.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "number/decimal.hpp"

namespace perceptrace {
namespace {

/// A file carries its colours. A page names them by class.
enum class Colours { literal, by_class };

std::string tenths(double value) { return Decimal::of_units(std::llround(value * 10), 1).str(); }

std::string paint(Hue stroke, Hue fill, Colours colours) {
  const auto index = [](Hue hue) { return static_cast<std::size_t>(hue); };
  if (colours == Colours::by_class)
    return " class='s" + std::to_string(index(stroke)) + " f" + std::to_string(index(fill)) + "'";
  std::string text;
  for (const auto& [name, hue] : {std::pair("stroke", stroke), std::pair("fill", fill)}) {
    const Paint& own = palette()[index(hue)];
    text += hue == Hue::none ? fmt::format(" {}='none'", name)
                             : fmt::format(" {}='#{}'", name, own.light);
    if (hue != Hue::none && own.opacity < 1)
      text += fmt::format(" {}-opacity='{}'", name, own.opacity);
  }
  return text;
}

std::string pen_attributes(const Pen& pen, Colours colours) {
  constexpr std::array dashes = {"", " stroke-dasharray='7 4'", " stroke-dasharray='2 3'"};
  const std::string width =
      pen.stroke == Hue::none || pen.width == 1 ? "" : " stroke-width='" + tenths(pen.width) + "'";
  return paint(pen.stroke, pen.fill, colours) + width +
         dashes.at(static_cast<std::size_t>(pen.dashes));
}

std::string overlay_markup(const Drawing::Placed& placed, Colours colours) {
  const auto x = [&](Point point) { return tenths(point.x + placed.at.x); };
  const auto y = [&](Point point) { return tenths(point.y + placed.at.y); };
  const char* const end = colours == Colours::literal ? "\n" : "";
  std::string text;
  for (const Path& path : placed.overlay->paths) {
    text += "<path d='";
    for (const Outline& outline : path.outlines) {
      for (const Point& point : outline)
        text.append(&point == outline.data() ? "M" : "L")
            .append(x(point))
            .append(" ")
            .append(y(point));
      if (path.closed) text += 'Z';
    }
    text += "'" + pen_attributes(path.pen, colours) + "/>" + end;
  }
  for (const auto& [centre, radius, pen] : placed.overlay->circles) {
    text += "<circle cx='" + x(centre) + "' cy='" + y(centre) + "' r='" + tenths(radius) + "'" +
            pen_attributes(pen, colours) + "/>" + end;
  }
  for (const auto& [at, words, font] : placed.overlay->labels) {
    constexpr std::array anchors = {" text-anchor='start'", "", " text-anchor='end'"};
    text += "<text x='" + x(at) + "' y='" + y({at.x, at.y + font.size * 0.35}) + "' font-size='" +
            tenths(font.size) + "'";
    text += anchors.at(static_cast<std::size_t>(font.anchor)) + paint(Hue::none, font.hue, colours);
    if (font.bold) text += " font-weight='600'";
    if (font.upright) text += " transform='rotate(-90 " + x(at) + " " + y(at) + ")'";
    text += ">" + escape_markup(words) + "</text>" + end;
  }
  return text;
}

std::string shared_attributes(const Drawing& drawing) {
  return "viewBox='0 0 " + tenths(drawing.size.x) + " " + tenths(drawing.size.y) +
         "' role='img' text-anchor='middle' fill-rule='evenodd' stroke-linejoin='round'";
}

}  // namespace

std::string escape_markup(std::string_view text) {
  std::string safe;
  for (const char byte : text) {
    switch (byte) {
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '&': safe += "&amp;"; break;
      case '"': safe += "&quot;"; break;
      case '\'': safe += "&#39;"; break;
      default: safe += byte;
    }
  }
  return safe;
}

std::string svg_file(const Drawing& drawing) {
  std::string text = fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{}' height='{}' {} font-family='Helvetica, "
      "Arial, sans-serif'>\n"
      "<title>{}</title>\n<rect width='100%' height='100%' fill='#fff'/>\n",
      tenths(drawing.size.x), tenths(drawing.size.y), shared_attributes(drawing),
      escape_markup(drawing.description));
  for (const Drawing::Placed& placed : drawing.overlays)
    text += overlay_markup(placed, Colours::literal);
  return text + "</svg>\n";
}

bool is_svg_file(std::string_view text) {
  return text.starts_with("<svg xmlns='http://www.w3.org/2000/svg' width='") &&
         text.find("</title>\n<rect width='100%' height='100%' fill='#fff'/>\n") != text.npos &&
         text.ends_with("\n</svg>\n");
}

std::string svg_opening(const Drawing& drawing) {
  return "<svg " + shared_attributes(drawing) + " aria-label='" +
         escape_markup(drawing.description) + "'>";
}

std::string svg_overlay(const Drawing::Placed& placed) {
  return overlay_markup(placed, Colours::by_class);
}

std::string svg_inline(const Drawing& drawing) {
  std::string text = svg_opening(drawing);
  for (const Drawing::Placed& placed : drawing.overlays) text += svg_overlay(placed);
  return text + "</svg>";
}

std::string svg_style() {
  std::string light = ".s0{stroke:none}.f0{fill:none}";
  std::string dark;
  for (std::size_t hue = 1; hue < palette().size(); ++hue) {
    const Paint& own = palette()[hue];
    light +=
        fmt::format(".s{0}{{stroke:#{1};stroke-opacity:{2}}}.f{0}{{fill:#{1};fill-opacity:{2}}}",
                    hue, own.light, own.opacity);
    dark += fmt::format(".s{0}{{stroke:#{1}}}.f{0}{{fill:#{1}}}", hue, own.dark);
  }
  return light + "\n@media screen and (prefers-color-scheme:dark){" + dark + "}\n";
}

}  // namespace perceptrace
