#include "figure/board.hpp"

#include <cmath>
#include <numbers>

#include "figure/rows_figure_parts.hpp"

namespace perceptrace {
namespace {

constexpr Point corner{66, 54};
constexpr double right_margin = 16;

/// Places along a stroke, at those shares of its way.
Outline along(Point from, Point to, std::initializer_list<double> shares) {
  Outline places;
  for (const double share : shares) places.push_back(from + share * (to - from));
  return places;
}

}  // namespace

Board Board::square_around(const Outline& values, double spare, const std::string& x_title,
                           const std::string& y_title) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (const Point& value : values) {
    xs.push_back(plottable(value.x));
    ys.push_back(plottable(value.y));
  }
  const Range x = Range::around(xs, spare);
  const Range y = Range::around(ys, spare);
  const double half = std::max(x.high - x.low, y.high - y.low) / 2;
  return {
      {x.at(0.5) - half, x.at(0.5) + half}, {y.at(0.5) - half, y.at(0.5) + half}, x_title, y_title};
}

Board::Board(Range x, Range y, const std::string& x_title, const std::string& y_title, Point size)
    : axes_{x, y, corner, corner + size},
      frame_(axes_.frame(x_title, y_title)),
      labeller_(axes_.from, axes_.to) {}

bool Board::holds(Point value) const {
  return value.x >= axes_.x.low && value.x <= axes_.x.high && value.y >= axes_.y.low &&
         value.y <= axes_.y.high;
}

void Board::tint(std::vector<Outline> areas, Hue hue) {
  if (!areas.empty()) ground_.paths.push_back({std::move(areas), {Hue::none, 0, hue}, true});
}

void Board::shade(const Line& line) {
  if (!line.is_flat()) ground_ = rows_figure::shading(axes_, half_plane(line, axes_).areas);
}

void Board::stroke(const Outline& pixels, Pen pen) {
  lines_.line(pixels, pen);
  for (std::size_t i = 1; i < pixels.size(); ++i) labeller_.avoid(pixels[i - 1], pixels[i]);
}

void Board::line(const Line& line, Pen pen, const std::string& label) {
  if (line.is_flat()) return;
  for (const Outline& edge : half_plane(line, axes_).edges) {
    stroke(edge, pen);
    this->label(along(edge.front(), edge.back(), {0.08, 0.92, 0.18, 0.82, 0.3, 0.7}), label,
                pen.stroke);
  }
}

void Board::show_side(const Line& line, Hue hue) {
  if (line.is_flat()) return;
  const Point normal = rows_figure::normal_of(line);
  for (const Outline& edge : half_plane(line, axes_).edges) {
    for (const Point& end : along(edge.front(), edge.back(), {0.05, 0.95})) {
      const Point shares = axes_.shares(end);
      const Point at{axes_.x.at(shares.x), axes_.y.at(shares.y)};
      const Point tip = at + span() / 25 / length(normal) * normal;
      if (holds(tip)) arrow(at, tip, {hue, 1.5});
    }
  }
}

void Board::curve(const Outline& values, Pen pen) {
  Outline piece;
  for (const Point& value : values) {
    if (holds(value)) piece.push_back(pixel(value));
    if (holds(value) && &value != &values.back()) continue;
    if (piece.size() > 1) stroke(piece, pen);
    piece.clear();
  }
}

void Board::contour(const std::vector<Outline>& edges, const std::string& label) {
  Outline anchors;
  for (const Outline& edge : edges) {
    lines_.line(edge, {Hue::rest, 0.8});
    for (std::size_t i = edge.size() / 8; i < edge.size(); i += 1 + edge.size() / 4)
      anchors.push_back(edge[i]);
  }
  if (!label.empty()) labeller_.add(anchors, label, {legible, Anchor::middle, Hue::ink}, true);
}

void Board::circle(Point centre, double radius, Pen pen) {
  constexpr int pieces = 240;
  Outline values;
  for (int i = 0; i <= pieces; ++i) {
    const double angle = 2 * std::numbers::pi * i / pieces;
    values.push_back(centre + radius * Point{std::cos(angle), std::sin(angle)});
  }
  curve(values, pen);
}

void Board::arrow(Point from, Point to, Pen pen, const std::string& label) {
  marks_.arrow(pixel(from), pixel(to), pen);
  labeller_.avoid(pixel(from), pixel(to));
  labeller_.keep_clear(pixel(to), 5);
  constexpr double bold = 3;
  const double reach = length(pixel(to) - pixel(from));
  for (int gone = 0; pen.width >= bold && gone < reach; gone += 10)
    labeller_.keep_clear(pixel(from) + gone / reach * (pixel(to) - pixel(from)), 1);
  this->label(along(pixel(from), pixel(to), {0.6, 0.75, 0.45, 0.9, 1}), label, pen.stroke);
}

void Board::marker(Point at, std::size_t class_number, double radius, const std::string& label) {
  marks_.marker(pixel(at), class_number, radius);
  labeller_.keep_clear(pixel(at), radius + 1);
  this->label({pixel(at)}, label, Hue::ink);
}

void Board::dot(Point at, double radius, Pen pen, const std::string& label) {
  marks_.circles.push_back({pixel(at), radius, pen});
  labeller_.keep_clear(pixel(at), radius + 1);
  this->label({pixel(at)}, label, pen.stroke == Hue::none ? pen.fill : pen.stroke);
}

void Board::label(Outline pixels, const std::string& text, Hue hue) {
  if (text.empty()) return;
  labeller_.add(std::move(pixels), fitted(text, legible + 1, (axes_.to.x - axes_.from.x) * 0.7),
                {legible + 1, Anchor::middle, hue, hue != Hue::ink && hue != Hue::faint});
}

Drawing Board::finish(const std::string& title, const std::string& caption) {
  const double width = axes_.to.x + right_margin;
  Overlay words;
  words.text({width / 2, caption.empty() ? 34.0 : 16.0}, fitted(title, 17, width),
             {17, Anchor::middle, Hue::ink, true});
  if (!caption.empty())
    words.text({width / 2, 38}, fitted(caption, legible - 1, width),
               {legible, Anchor::middle, Hue::faint});
  const double foot = draw_legend(words, legend_, axes_.to.y + 56, width);
  Drawing drawing{{width, legend_.empty() ? axes_.to.y + 46 : foot},
                  caption.empty() ? title : title + ": " + caption};
  for (Overlay* overlay : {&ground_, &frame_, &lines_, &marks_}) drawing.add(std::move(*overlay));
  drawing.add(labeller_.place());
  drawing.add(std::move(words));
  return drawing;
}

}  // namespace perceptrace
