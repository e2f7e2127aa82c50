// How a run went over time: mistakes or loss for each epoch, and the weights.
#pragma once

#include "format/axes.hpp"
#include "tell/voice.hpp"
#include "trace/events.hpp"

namespace perceptrace {

struct Chart {
  Drawing drawing;
  Axes axes;  // Time runs along x, in epochs.

  /// The chart with everything after that time covered.
  Drawing until(double time, Hue cover) const;
};

struct Curves {
  std::vector<Chart> learning;                         // of mistakes, of loss, or one of each
  std::vector<std::pair<std::size_t, Chart>> weights;  // for each model that learns
};

/// Runs the lesson again to draw them. The results say which models to draw, and how long they ran.
/// A run too short to have a curve gets none.
Curves curves(const Voice& voice, const std::vector<Result>& results);

}  // namespace perceptrace
