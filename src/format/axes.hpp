// The frame of a chart: where values fall, its ticks and titles, and its legend.
#pragma once

#include <functional>

#include "format/drawing.hpp"

namespace perceptrace {

struct Range {
  double low = 0;
  double high = 1;
  bool whole = false;  // whether ticks must fall on whole numbers

  /// From the least value to the greatest, with that share of the span to spare at each end.
  static Range around(const std::vector<double>& values, double spare);
  double at(double share) const { return low + (high - low) * share; }
  double share(double value) const { return (value - low) / (high - low); }
  /// A round distance between ticks.
  double tick_step() const;
};

struct Axes {
  Range x;
  Range y;
  Point from;  // the top left corner of the frame
  Point to;

  Point pixel(double x_value, double y_value) const;
  /// The pixel's place across and up the frame, each from 0 to 1.
  Point shares(Point pixel) const;
  /// The grid, ticks and titles. With no title for y, it is a number line.
  Overlay frame(const std::string& x_title, const std::string& y_title) const;
};

struct LegendEntry {
  std::string text;
  std::function<void(Overlay&, Point)> draw_sample;  // none for a remark

  static LegendEntry line(std::string text, Pen pen);
  static LegendEntry marker(std::string text, std::size_t class_number, double radius = 6);
  static LegendEntry ring(std::string text, Pen pen);
  static LegendEntry patch(std::string text, Hue fill);
};

constexpr double legend_line = 20;
/// Flows entries into lines from `top` down. Returns where they end.
double draw_legend(Overlay& overlay, const std::vector<LegendEntry>& entries, double top,
                   double room);

/// A value that a chart can place: no infinity, and nothing whose differences overflow.
double plottable(double value);

}  // namespace perceptrace
