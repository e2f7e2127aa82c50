// The measures, pens and pieces that every form of RowsFigure shares.
#pragma once

#include "format/axes.hpp"
#include "lesson/dataset.hpp"
#include "number/matrix.hpp"
#include "tell/voice.hpp"

namespace perceptrace::rows_figure {

constexpr Point figure_size{380, 412};
constexpr Point top_left{62, 50};
constexpr Point bottom_right{368, 312};
constexpr std::size_t most_rows = 1000;
constexpr Pen now_pen{Hue::ink, 2.5};
constexpr Pen before_pen{Hue::faint, 2, Hue::none, 1};
constexpr Pen margin_pen{Hue::ink, 1.5, Hue::none, 2};
constexpr Pen focus_pen{Hue::focus, 2.5};
constexpr Pen wrong_pen{Hue::wrong, 1.5, Hue::none, 2};

inline double cell(const Matrix& matrix, std::size_t row, std::size_t column) {
  return plottable(matrix.at(row, column).estimate());
}

inline std::vector<double> cells_in(const Matrix& matrix, std::size_t column) {
  std::vector<double> values;
  for (std::size_t row = 0; row < matrix.rows(); ++row) values.push_back(cell(matrix, row, column));
  return values;
}

inline const Matrix& plain_x_of(const Dataset& data) {
  return data.plain_x ? *data.plain_x : data.x;
}

inline Cells axis_names(const Voice& voice) {
  Cells names = voice.names(voice.lesson.plain_inputs());
  for (std::string& name : names) {
    if (voice.lesson.data.scaling) name = voice.say("figure.scaled", name);
  }
  return names;
}

/// All the rows, or an even sample of a long table.
inline std::vector<std::size_t> drawn_rows(const Dataset& data) {
  std::vector<std::size_t> drawn(std::min(data.rows(), most_rows));
  for (std::size_t i = 0; i < drawn.size(); ++i) drawn[i] = i * data.rows() / drawn.size();
  return drawn;
}

inline double marker_radius(std::size_t rows) { return rows <= 20 ? 7.5 : rows <= 200 ? 4.5 : 3; }

/// The weights of a line in the plane, as an arrow.
inline Point normal_of(const Line& line) {
  return {plottable(line.weights[0].estimate()), plottable(line.weights[1].estimate())};
}

/// The class whose marker a row gets.
inline std::size_t marker_of(const Dataset& data, std::size_t row) {
  return data.labelled ? data.class_of(row) : 1;
}

inline Overlay shading(const Axes& axes, std::vector<Outline> firing) {
  Overlay overlay;
  overlay.box(axes.from, axes.to, {Hue::none, 0, Hue::rest_tint});
  if (!firing.empty())
    overlay.paths.push_back({std::move(firing), {Hue::none, 0, Hue::fire_tint}, true});
  return overlay;
}

}  // namespace perceptrace::rows_figure
