// Where in a chart a model fires, as outlines to shade and edges to stroke.
#pragma once

#include "format/axes.hpp"
#include "number/line.hpp"

namespace perceptrace {

struct Region {
  std::vector<Outline> areas;                  // closed
  std::vector<std::vector<Outline>> by_class;  // in place of `areas`, among many classes
  std::vector<Outline> edges;                  // the parts of them that are not the frame
};

/// The side of a line of one or two weights, not all 0, on which z is above 0.
Region half_plane(const Line& line, const Axes& axes);

/// Any region, by marching squares over a grid of that many cells a side.
Region traced_region(const std::function<bool(double x, double y)>& fires, const Axes& axes,
                     int cells);

}  // namespace perceptrace
