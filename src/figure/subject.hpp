// What a teaching picture is of, and the parts of the run that it may need to see again.
#pragma once

#include "figure/board.hpp"
#include "tell/voice.hpp"
#include "trace/events.hpp"

namespace perceptrace {

/// A model's parameters after a step or an epoch. Its start is epoch 0.
struct Stage {
  When when;
  Parameters parameters;
};

struct Subject {
  const Voice& voice;
  const Outcome& outcome;
  const Illustration& wish;

  const Lesson& lesson() const { return voice.lesson; }
  const Model& model(const Result& result) const { return lesson().models[result.model]; }
  /// Of the model that the lesson names, or else of all that are shown.
  std::vector<const Result*> results() const;
  /// Whether the models see two inputs, just as they are.
  bool has_plane() const {
    return lesson().data.x.columns() == 2 && !lesson().features && lesson().has_classes();
  }
  Point row(std::size_t row) const;
  /// Those that are drawn: all, or an even sample of a long table.
  std::vector<std::size_t> rows() const;
  Outline row_points() const;

  /// The step that the lesson names, or else the model's first of which `suits` is true.
  std::optional<Step> step(std::size_t model, const std::function<bool(const Step&)>& suits) const;
  /// Its start, and then its parameters after each change. Of a long run, only epochs' ends.
  std::vector<Stage> path(const Result& result) const;

  /// A board on which those values can be seen, with the inputs for axes.
  Board plane_around(const Outline& values, double spare) const;
  /// Marks the rows, at their inputs unless a `place` is given, and says which class is which.
  void mark_rows(Board& board, const std::function<std::string(std::size_t)>& label = {},
                 const std::function<Point(std::size_t)>& place = {}) const;
  /// "row 3"
  std::string row_name(std::size_t row) const {
    return voice.say("figure.row", lesson().data.number_of(row));
  }
  /// "(1, −2.5)", to a few digits
  std::string brief(Point value) const {
    return "(" + voice.rounded(value.x, 3) + ", " + voice.rounded(value.y, 3) + ")";
  }
};

/// Up to this many rows are named in a picture.
constexpr std::size_t named_rows = 8;

// Each picture is some panels. There are none where it does not suit the run.
using Panels = std::vector<Drawing>;

// plane_pictures.cpp
Panels draw_arrow(const Subject& subject);
Panels draw_update(const Subject& subject);
Panels draw_lines(const Subject& subject);
Panels draw_compare(const Subject& subject);
// proof_pictures.cpp
Panels draw_margin(const Subject& subject);
Panels draw_proof(const Subject& subject);
// weight_pictures.cpp
Panels draw_weight_space(const Subject& subject);
Panels draw_loss_surface(const Subject& subject);
// slope_pictures.cpp
Panels draw_slopes(const Subject& subject);
Panels draw_activations(const Subject& subject);
// network_pictures.cpp
Panels draw_gradients(const Subject& subject);
Panels draw_hidden(const Subject& subject);

}  // namespace perceptrace
