#include "format/drawing.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "message/text.hpp"

namespace perceptrace {
namespace {

constexpr double letter_width = 0.63;  // of a font's size, for most letters

double extra_width(char byte) {
  const auto is_among = [byte](std::string_view set) {
    return std::count(set.begin(), set.end(), byte) > 0;
  };
  return is_among("mwMW%=+\xE2") ? 0.5 : is_among("ijlft .,()") ? -0.45 : 0;  // E2 starts − and →.
}

/// Triangles that point up or down, diamonds and pentagons: filled, and then hollow.
Path polygon_marker(Point at, std::size_t class_number, double radius) {
  constexpr std::array corners = {3, 4, 3, 5};
  const std::size_t shape = (class_number - 2) % corners.size();
  const bool is_hollow = (class_number - 2) / corners.size() % 2 == 1;
  const double reach = radius * (shape == 2 ? -1.25 : 1.25);
  Outline outline;
  for (int corner = 0; corner < corners.at(shape); ++corner) {
    const double angle = 2 * std::acos(-1.0) * corner / corners.at(shape);
    outline.push_back({at.x + reach * std::sin(angle), at.y - reach * std::cos(angle)});
  }
  const Hue hue = series_hue(class_number);
  return {{outline}, is_hollow ? Pen{hue, radius / 3, Hue::paper} : Pen{Hue::paper, 1, hue}, true};
}

}  // namespace

std::span<const Paint> palette() {
  // Orange against blue can be told apart under every common kind of colour blindness.
  static constexpr std::array<Paint, static_cast<std::size_t>(Hue::first_series) + 2 * series_hues>
      paints = {{
          {"000000", "000000", 0},    {"ffffff", "1b1f27"},       {"1c2430", "e9edf3"},
          {"5c6675", "a3adbd"},       {"5c6675", "a3adbd", 0.18}, {"d9620a", "ff9d47"},
          {"1668b8", "6cb4ff"},       {"ffe6cc", "4a3420"},       {"edf4fc", "1f2c3f"},
          {"7a35c9", "caa2ff"},       {"c4162a", "ff8088"},       {"ffffff", "1b1f27", 0.85},
          {"1668b8", "6cb4ff"},       {"d9620a", "ff9d47"},       {"0b8457", "4fd1a0"},
          {"7a35c9", "caa2ff"},       {"b8326f", "ff8fc0"},       {"7a6a00", "d9c750"},
          {"1668b8", "6cb4ff", 0.12}, {"d9620a", "ff9d47", 0.16}, {"0b8457", "4fd1a0", 0.16},
          {"7a35c9", "caa2ff", 0.14}, {"b8326f", "ff8fc0", 0.14}, {"7a6a00", "d9c750", 0.18},
      }};
  return paints;
}

void Overlay::box(Point from, Point to, Pen pen) {
  paths.push_back({{{from, {to.x, from.y}, to, {from.x, to.y}}}, pen, true});
}

double length(Point a) { return std::hypot(a.x, a.y); }

void Overlay::arrow(Point from, Point to, Pen pen) {
  const double reach = length(to - from);
  if (reach < 1) return;
  const Point back = std::min(6 + 3 * pen.width, 0.6 * reach) / reach * (from - to);
  line({from, to + 0.8 * back}, pen);
  paths.push_back({{{to, to + back + 0.4 * turned(back), to + back - 0.4 * turned(back)}},
                   {Hue::none, 0, pen.stroke},
                   true});
}

void Overlay::marker(Point at, std::size_t class_number, double radius) {
  if (class_number == 1) return circles.push_back({at, radius, {Hue::paper, 1, Hue::fire}});
  if (class_number > 1) return paths.push_back(polygon_marker(at, class_number, radius));
  const double half = radius * 0.75;
  box({at.x - half, at.y - half}, {at.x + half, at.y + half}, {Hue::rest, radius / 3, Hue::paper});
}

Drawing side_by_side(const std::vector<Drawing>& drawings, std::size_t across) {
  Drawing all;
  Point corner;
  std::vector<std::string> descriptions;
  for (std::size_t i = 0; i < drawings.size(); ++i) {
    if (i % across == 0) corner = {0, all.size.y};
    for (const auto& [overlay, at] : drawings[i].overlays)
      all.overlays.push_back({overlay, {corner.x + at.x, corner.y + at.y}});
    corner.x += drawings[i].size.x;
    all.size = {std::max(all.size.x, corner.x),
                std::max(all.size.y, corner.y + drawings[i].size.y)};
    descriptions.push_back(drawings[i].description);
  }
  all.description = joined(descriptions, "; ");
  return all;
}

double text_width(std::string_view text, double size) {
  // The font is the reader's, so this allows for a wide one.
  double letters = static_cast<double>(width(text));
  for (const char byte : text) letters += extra_width(byte);
  return letters * size * letter_width;
}

std::string fitted(std::string_view text, double size, double room) {
  std::string cut = shortened(text, static_cast<std::size_t>(std::max(4 * room / size, 2.0)));
  for (std::size_t columns = width(cut); columns > 3 && text_width(cut, size) > room; --columns)
    cut = shortened(cut, columns - 1);
  return cut;
}

}  // namespace perceptrace
