// A picture as plain shapes. Geometry is worked out once, here in C++; SVG and TikZ only present
// it.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace perceptrace {

/// In pixels, with y growing downwards.
struct Point {
  double x = 0;
  double y = 0;
};
using Outline = std::vector<Point>;

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(double factor, Point a) { return {factor * a.x, factor * a.y}; }
inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
double length(Point a);
/// A quarter turn on.
inline Point turned(Point a) { return {-a.y, a.x}; }

/// A colour by its job. `first_series` and the five after it tell curves or classes apart. Their
/// tints follow.
enum class Hue {
  none,
  paper,
  ink,
  faint,
  grid,
  fire,
  rest,
  fire_tint,
  rest_tint,
  focus,
  wrong,
  veil,
  first_series
};
constexpr std::size_t series_hues = 6;

constexpr Hue series_hue(std::size_t index) {
  return static_cast<Hue>(static_cast<std::size_t>(Hue::first_series) + index % series_hues);
}
constexpr Hue series_tint(std::size_t index) {
  return static_cast<Hue>(static_cast<std::size_t>(series_hue(index)) + series_hues);
}

struct Paint {
  std::string_view light;  // RRGGBB
  std::string_view dark;
  double opacity = 1;
};
/// By Hue.
std::span<const Paint> palette();

struct Pen {
  Hue stroke = Hue::none;
  double width = 1;
  Hue fill = Hue::none;
  int dashes = 0;  // 0 is solid, 1 dashed and 2 dotted
};

enum class Anchor { start, middle, end };

/// No text is smaller than this unless it would not fit, so that a figure can go on a slide.
constexpr double legible = 14;

struct Font {
  double size = legible;
  Anchor anchor = Anchor::middle;
  Hue hue = Hue::ink;
  bool bold = false;
  bool upright = false;  // reads from bottom to top
};

struct Path {
  std::vector<Outline> outlines;  // Where closed ones nest, they cut holes.
  Pen pen;
  bool closed = false;
};

struct Circle {
  Point centre;
  double radius;
  Pen pen;
};

struct Label {
  Point at;  // halfway up the letters
  std::string text;
  Font font;
};

/// One transparent sheet of shapes: paths at the back, then circles, then labels.
struct Overlay {
  std::vector<Path> paths;
  std::vector<Circle> circles;
  std::vector<Label> labels;

  void line(Outline points, Pen pen) { paths.push_back({{std::move(points)}, pen, false}); }
  void box(Point from, Point to, Pen pen);
  void arrow(Point from, Point to, Pen pen);
  void text(Point at, std::string words, Font font = {}) {
    labels.push_back({at, std::move(words), font});
  }
  /// A hollow square for class 0, which rests, and a filled circle for class 1, which fires.
  /// Further classes differ in both shape and colour.
  void marker(Point at, std::size_t class_number, double radius);
};

/// Overlays are shared, so that pictures of many steps hold what stays the same only once.
struct Drawing {
  struct Placed {
    std::shared_ptr<const Overlay> overlay;
    Point at;
  };

  Point size;
  std::string description;  // for those who cannot see it
  std::vector<Placed> overlays;

  void add(Overlay overlay) { add(std::make_shared<const Overlay>(std::move(overlay))); }
  void add(std::shared_ptr<const Overlay> overlay) { overlays.push_back({std::move(overlay), {}}); }
};

/// Left to right, and on to a new row after `across` of them.
Drawing side_by_side(const std::vector<Drawing>& drawings, std::size_t across = 3);

/// About how wide text is, in pixels.
double text_width(std::string_view text, double size);
/// The text, cut short where it would be wider than that.
std::string fitted(std::string_view text, double size, double room);

}  // namespace perceptrace
