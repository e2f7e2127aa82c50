#include "format/axes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "message/text.hpp"

namespace perceptrace {
namespace {

constexpr Font tick_font{legible, Anchor::middle, Hue::faint};

std::vector<std::pair<double, std::string>> ticks(const Range& range, double room) {
  const double step = range.tick_step();
  const double size = std::max(std::abs(range.low), std::abs(range.high));
  const int digits =
      std::clamp(static_cast<int>(std::log10(size / step)) + 2, size < 1e6 ? 6 : 2, 17);
  std::vector<std::pair<double, std::string>> all;
  double widest = 0;
  for (int i = 0; i < 12; ++i) {
    const double value = (std::ceil(range.low / step) + i) * step + 0.0;
    if (value > range.high + step * 1e-9) break;
    const std::string text = fmt::format("{:.{}g}", std::abs(value), digits);
    all.emplace_back(value, value < 0 ? "−" + text : text);
    widest = std::max(widest, text_width(all.back().second, tick_font.size));
  }
  if (all.size() > 2 && widest * static_cast<double>(all.size()) > room)
    all = {all[all.size() / 4], all[all.size() * 3 / 4]};
  return all;
}

}  // namespace

double plottable(double value) { return std::isnan(value) ? 0 : std::clamp(value, -1e150, 1e150); }

Range Range::around(const std::vector<double>& values, double spare) {
  if (values.empty()) return {};
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  const double size = std::max(std::abs(*least), std::abs(*most));
  const double span = *most - *least;
  const double margin = span > size * 1e-15 && span > 1e-300
                            ? span * spare
                            : std::max(size / 2, size > 1e-300 ? 0.0 : 1.0);
  return {*least - margin, *most + margin};
}

double Range::tick_step() const {
  const double rough = (high - low) / 6;
  const double unit = std::pow(10, std::floor(std::log10(rough)));
  const double step = unit * (rough <= unit       ? 1
                              : rough <= 2 * unit ? 2
                              : rough <= 5 * unit ? 5
                                                  : 10);
  return whole ? std::max(step, 1.0) : step;
}

Point Axes::pixel(double x_value, double y_value) const {
  return {from.x + (to.x - from.x) * std::clamp(x.share(x_value), 0.0, 1.0),
          to.y - (to.y - from.y) * std::clamp(y.share(y_value), 0.0, 1.0)};
}

Point Axes::shares(Point pixel) const {
  return {(pixel.x - from.x) / (to.x - from.x), (to.y - pixel.y) / (to.y - from.y)};
}

Overlay Axes::frame(const std::string& x_title, const std::string& y_title) const {
  Overlay overlay;
  Path grid{{}, {Hue::grid}};
  for (const auto& [value, text] : ticks(x, to.x - from.x)) {
    const double at = pixel(value, 0).x;
    grid.outlines.push_back({{at, from.y}, {at, to.y}});
    overlay.text({at, to.y + 13}, text, tick_font);
  }
  overlay.text({(from.x + to.x) / 2, to.y + 31}, fitted(x_title, legible, to.x - from.x));
  if (!y_title.empty()) {
    for (const auto& [value, text] : ticks(y, INFINITY)) {
      const double at = pixel(0, value).y;
      grid.outlines.push_back({{from.x, at}, {to.x, at}});
      const double size = std::min(
          tick_font.size, tick_font.size * (from.x - 21) / text_width(text, tick_font.size));
      overlay.text({from.x - 4, at}, text, {size, Anchor::end, Hue::faint});
    }
    overlay.text({11, (from.y + to.y) / 2}, fitted(y_title, legible, to.y - from.y + 40),
                 {legible, Anchor::middle, Hue::ink, false, true});
  }
  overlay.paths.push_back(grid);
  overlay.box(from, to, {Hue::faint});
  return overlay;
}

LegendEntry LegendEntry::line(std::string text, Pen pen) {
  return {std::move(text), [pen](Overlay& overlay, Point at) {
            overlay.line({{at.x - 10, at.y}, {at.x + 10, at.y}}, pen);
          }};
}

LegendEntry LegendEntry::marker(std::string text, std::size_t class_number, double radius) {
  return {std::move(text),
          [=](Overlay& overlay, Point at) { overlay.marker(at, class_number, radius); }};
}

LegendEntry LegendEntry::ring(std::string text, Pen pen) {
  return {std::move(text), [pen](Overlay& overlay, Point at) {
            overlay.circles.push_back({at, 6.5, pen});
          }};
}

LegendEntry LegendEntry::patch(std::string text, Hue fill) {
  return {std::move(text), [fill](Overlay& overlay, Point at) {
            overlay.box(at - Point{8, 6}, at + Point{8, 6}, {Hue::grid, 1, fill});
          }};
}

double draw_legend(Overlay& overlay, const std::vector<LegendEntry>& entries, double top,
                   double room) {
  constexpr double margin = 14;
  constexpr double sample = 25;
  constexpr Font font{legible, Anchor::start, Hue::ink};
  Point at{margin, top};
  for (const LegendEntry& entry : entries) {
    const std::string text = fitted(entry.text, font.size, room - margin - sample - 5);
    const double indent = entry.draw_sample ? sample : 0;
    const double needed = indent + text_width(text, font.size);
    if (at.x > margin && at.x + needed > room - 2) at = {margin, at.y + legend_line};
    if (entry.draw_sample) entry.draw_sample(overlay, {at.x + 10, at.y});
    overlay.text({at.x + indent, at.y}, text, font);
    at.x += needed + 7;
  }
  return at.y + legend_line * 0.75;
}

}  // namespace perceptrace
