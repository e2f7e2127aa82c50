// The figures of a run, as `plot` writes them and handouts show them.
#pragma once

#include <functional>

#include "figure/rows_figure.hpp"
#include "tell/recording.hpp"

namespace perceptrace {

struct Plot {
  std::string name;  // fit for a file
  std::optional<Drawing> drawing;
  std::string caption;  // or why there is no drawing
};

/// The usual figures are the final boundaries, the learning curves, the weights over time and the
/// diagrams. A lesson that chooses none has those, with its proof and its reruns.
enum class Selection {
  lessons_own,
  all,      // The usual ones come too, whatever it chose.
  unusual,  // for a page, whose steps already show the usual ones
};

/// A picture that does not suit the run, or would show nothing, is left out unless it was asked
/// for.
std::vector<Plot> plots(const Voice& voice, const Outcome& outcome, Selection selection);

/// The boundaries or, of a graph, its diagram.
Drawing final_picture(const Voice& voice, const Outcome& outcome);

/// Keeps a figure in a file of its own, and returns the way to it from the document.
using FigureStore = std::function<std::string(const std::string& name, const Drawing& drawing)>;

/// The figures with their captions, under a heading.
Document gallery(const Voice& voice, std::vector<Plot> plots, const FigureStore& store = {});

/// What a frame shows of one model.
Scene scene_of(const Frame& frame, std::size_t model);

/// One frame as a slide: its heading over the models that the view shows.
Drawing slide(const Voice& voice, const RowsFigure& figure, const Frame& frame);

}  // namespace perceptrace
