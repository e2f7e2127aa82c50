// The figures of a run, as `plot` writes them and handouts show them.
#pragma once

#include <functional>

#include "figure/rows_figure.hpp"
#include "tell/recording.hpp"

namespace perceptrace {

struct Plot {
  std::string name;  // fit for a file
  Drawing drawing;
};

/// The final boundaries, the learning curves, the weights over time and the diagrams.
std::vector<Plot> plots(const Voice& voice, const std::vector<Result>& results);

/// What a frame shows of one model.
Scene scene_of(const Frame& frame, std::size_t model);

/// One frame as a slide: its heading over the models that the view shows.
Drawing slide(const Voice& voice, const RowsFigure& figure, const Frame& frame);

}  // namespace perceptrace
