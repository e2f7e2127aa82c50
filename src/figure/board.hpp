// A chart to draw on in its own units, as a lecturer would: points, lines and arrows, each with its
// label.
#pragma once

#include "figure/regions.hpp"
#include "format/labeller.hpp"

namespace perceptrace {

class Board {
 public:
  /// Both axes have the same scale, so that right angles look right.
  static Board square_around(const Outline& values, double spare, const std::string& x_title,
                             const std::string& y_title);
  Board(Range x, Range y, const std::string& x_title, const std::string& y_title,
        Point size = {400, 400});

  const Axes& axes() const { return axes_; }
  double span() const { return axes_.x.high - axes_.x.low; }
  bool holds(Point value) const;

  /// Behind everything else. The outlines are in pixels.
  void tint(std::vector<Outline> areas, Hue hue);
  /// Tints the sides on which a neuron fires and rests.
  void shade(const Line& line);
  /// Where z is 0.
  void line(const Line& line, Pen pen, const std::string& label = "");
  /// Small arrows at its ends, towards the side on which z is above 0.
  void show_side(const Line& line, Hue hue);
  /// As much of it as is in view.
  void curve(const Outline& values, Pen pen);
  /// A level of a map, from its edges in pixels.
  void contour(const std::vector<Outline>& edges, const std::string& label);
  void circle(Point centre, double radius, Pen pen);
  void arrow(Point from, Point to, Pen pen, const std::string& label = "");
  void marker(Point at, std::size_t class_number, double radius, const std::string& label = "");
  /// The radius is in pixels.
  void dot(Point at, double radius, Pen pen, const std::string& label = "");
  /// Beside any of these pixels.
  void label(Outline pixels, const std::string& text, Hue hue);
  void key(LegendEntry entry) { legend_.push_back(std::move(entry)); }

  Drawing finish(const std::string& title, const std::string& caption = "");

 private:
  Point pixel(Point value) const { return axes_.pixel(value.x, value.y); }
  void stroke(const Outline& pixels, Pen pen);

  Axes axes_;
  Overlay ground_;
  Overlay frame_;
  Overlay lines_;
  Overlay marks_;
  Labeller labeller_;
  std::vector<LegendEntry> legend_;
};

}  // namespace perceptrace
