#include "format/labeller.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace perceptrace {

void Labeller::keep_clear(Point at, double radius) {
  taken_.push_back({at - Point{radius, radius}, at + Point{radius, radius}});
}

void Labeller::avoid(Point from, Point to) {
  const int pieces = 1 + static_cast<int>(length(to - from) / 6);
  for (int i = 0; i <= pieces; ++i) inked_.push_back(from + 1.0 * i / pieces * (to - from));
}

void Labeller::add(Outline anchors, std::string text, Font font, bool sits_on) {
  wishes_.push_back({std::move(anchors), std::move(text), font, sits_on});
}

double Labeller::cost_of(const Box& box) const {
  const bool is_inside = box.from.x >= room_.from.x && box.from.y >= room_.from.y &&
                         box.to.x <= room_.to.x && box.to.y <= room_.to.y;
  if (!is_inside ||
      std::any_of(taken_.begin(), taken_.end(), [&](const Box& other) { return box.meets(other); }))
    return HUGE_VAL;
  const auto crossed = std::count_if(inked_.begin(), inked_.end(), [&](Point at) {
    return box.meets({at, at});
  });
  // Beside several things, a label might be taken for the name of any.
  const Box around{box.from - Point{14, 10}, box.to + Point{14, 10}};
  const auto near = std::count_if(taken_.begin(), taken_.end(),
                                  [&](const Box& other) { return around.meets(other); });
  return (crossed == 0 ? 0 : crossing + static_cast<double>(crossed)) +
         std::min(4 * static_cast<double>(near), crossing - 1);
}

Overlay Labeller::place() {
  constexpr std::array<Point, 8> sides = {
      {{1, 0}, {0, -1}, {-1, 0}, {0, 1}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}};
  Overlay overlay;
  for (const auto& [anchors, text, font, sits_on] : wishes_) {
    const Point half{text_width(text, font.size) * 0.5 + 3, font.size * 0.65};
    Point best;
    Point named;
    double least = HUGE_VAL;
    for (std::size_t anchor = 0; anchor < anchors.size(); ++anchor) {
      for (const double gap : {3, 8, 13, 20, 32}) {
        for (const Point& side : sides) {
          const Point at = anchors[anchor] + (sits_on ? 0 : 1) * Point{side.x * (half.x + gap),
                                                                       side.y * (half.y + gap)};
          const double cost =
              cost_of({at - half, at + half}) + gap * length(side) + static_cast<double>(anchor);
          if (cost < least) std::tie(best, named, least) = std::tuple(at, anchors[anchor], cost);
        }
      }
    }
    if (least == HUGE_VAL) continue;
    if (sits_on || cost_of({best - half, best + half}) >= crossing)
      overlay.box(best - half, best + half, {Hue::none, 0, Hue::veil});
    // One that stands far off is joined to what it names.
    const Point edge{std::clamp(named.x, best.x - half.x, best.x + half.x),
                     std::clamp(named.y, best.y - half.y, best.y + half.y)};
    if (const double gap = length(edge - named); gap > 21)
      overlay.line({named + 9 / gap * (edge - named), edge}, {Hue::faint, 0.8});
    taken_.push_back({best - half, best + half});
    overlay.text(best, text, font);
  }
  return overlay;
}

}  // namespace perceptrace
