// Pictures whose axes are a model's weights: the region in which every row is right, and the loss.
// Learning is a path across them.
#include <cmath>

#include "figure/rows_figure_parts.hpp"
#include "figure/subject.hpp"

namespace perceptrace {
namespace {

using namespace rows_figure;

/// How many of a single unit's parameters learn. They are its first ones.
std::size_t free_parameters(const Model& model) {
  if (!model.learns || model.weighs_rows || model.shape.layers() != 1 || model.shape.outputs() != 1)
    return 0;
  return model.shape.inputs() + (model.learns_bias ? 1 : 0);
}

std::string axis_title(const Voice& voice, std::size_t index) {
  return index == voice.inputs().size() ? voice.say("term.bias")
                                        : voice.say("figure.weight_of", voice.inputs()[index]);
}

/// Its first two parameters.
Point place_of(const Parameters& parameters) {
  return {plottable(parameters.estimate(0)), plottable(parameters.estimate(1))};
}

Outline places_of(const std::vector<Stage>& path) {
  Outline places;
  for (const Stage& stage : path) places.push_back(place_of(stage.parameters));
  return places;
}

/// Arrows while they are few enough to tell apart.
void draw_path(const Voice& voice, Board& board, const Outline& path) {
  constexpr std::size_t most_arrows = 30;
  constexpr std::size_t most_dots = 100;
  const Pen pen{Hue::focus, path.size() > most_arrows ? 1.3 : 2.5};
  if (path.size() > most_arrows) board.curve(path, pen);
  for (std::size_t i = 1; path.size() > most_arrows && path.size() <= most_dots && i < path.size();
       ++i)
    board.dot(path[i], 2, {Hue::none, 0, Hue::focus});
  for (std::size_t i = 1; path.size() <= most_arrows && i < path.size(); ++i)
    board.arrow(path[i - 1], path[i], pen);
  board.dot(path.front(), 5, {Hue::ink, 2, Hue::paper}, voice.say("figure.start"));
  board.dot(path.back(), 4, {Hue::none, 0, Hue::ink}, voice.say("figure.end"));
  board.key(LegendEntry::line(voice.say("figure.path"), pen));
}

/// The part of a convex outline on which normal·point + offset is not below 0.
Outline clipped(const Outline& outline, Point normal, double offset) {
  Outline kept;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Point here = outline[i];
    const Point next = outline[(i + 1) % outline.size()];
    const double level = dot(normal, here) + offset;
    const double next_level = dot(normal, next) + offset;
    if (level >= 0) kept.push_back(here);
    if ((level < 0) != (next_level < 0))
      kept.push_back(here + level / (level - next_level) * (next - here));
  }
  return kept;
}

/// The weights that get a row right are those on the side of this line where its z is above 0.
Line wall_of(const Subject& subject, const Model& model, std::size_t row) {
  const Dataset& data = subject.lesson().data;
  const int t = data.classes[row] > 0 ? 1 : -1;
  if (data.x.columns() == 1) return {{data.x.at(row, 0) * t, t}, 0};
  return {{data.x.at(row, 0) * t, data.x.at(row, 1) * t}, line_of(model.start).bias * t};
}

void draw_walls(const Subject& subject, const Model& model, Board& board) {
  const Axes& axes = board.axes();
  const std::size_t rows = subject.lesson().data.rows();
  Outline good = {{axes.x.low, axes.y.low},
                  {axes.x.high, axes.y.low},
                  {axes.x.high, axes.y.high},
                  {axes.x.low, axes.y.high}};
  for (std::size_t row = 0; row < rows; ++row) {
    const Line wall = wall_of(subject, model, row);
    const Point normal = normal_of(wall);
    good = clipped(good, normal, wall.bias.estimate());
    if (rows > named_rows) {
      if (rows <= 100) board.line(wall, {Hue::faint, 0.6});
      continue;
    }
    const Hue hue = subject.lesson().data.classes[row] > 0 ? Hue::fire : Hue::rest;
    board.line(wall, {hue, 1.8}, subject.row_name(row));
    board.show_side(wall, hue);
  }
  for (Point& corner : good) corner = axes.pixel(corner.x, corner.y);
  double area = 0;
  for (std::size_t i = 2; i < good.size(); ++i)
    area += std::abs(dot(turned(good[i - 1] - good[0]), good[i] - good[0]));
  if (!(area > 1)) return board.key({subject.voice.say("figure.none_feasible")});
  board.tint({good}, series_tint(2));
  board.key(LegendEntry::patch(subject.voice.say("figure.feasible"), series_tint(2)));
}

/// A fixed neuron beside the learner is a point too. Circles show the path's distance from it.
Drawing weight_space(const Subject& subject, const Result& result) {
  const Voice& voice = subject.voice;
  const Model& model = subject.model(result);
  const Outline path = places_of(subject.path(result));
  const auto is_goal = [&](const Model& other) {
    return other.is_line() && !other.learns &&
           (model.learns_bias || line_of(other.start).bias == line_of(model.start).bias);
  };
  const auto goal =
      std::find_if(subject.lesson().models.begin(), subject.lesson().models.end(), is_goal);
  const bool has_goal = goal != subject.lesson().models.end();
  Outline points = path;
  points.push_back(has_goal ? place_of(goal->start) : Point());
  Board board = Board::square_around(points, has_goal ? 0.2 : 0.4, axis_title(voice, 0),
                                     axis_title(voice, 1));
  draw_path(voice, board, path);
  if (has_goal) board.dot(points.back(), 6, {Hue::none, 0, series_hue(2)}, voice.model(*goal));
  draw_walls(subject, model, board);
  for (std::size_t i = 0; has_goal && path.size() <= 12 && i < path.size(); ++i)
    board.circle(points.back(), length(path[i] - points.back()), {Hue::faint, 1, Hue::none, 2});
  return board.finish(voice.say("figure.weight_space", voice.model(result.model)),
                      voice.say("figure.walls"));
}

/// The loss over all the rows, as the first two parameters move and the others stay as they ended.
std::function<double(Point)> landscape(const Subject& subject, const Result& result) {
  return [&subject, &result](Point at) {
    const Model& model = subject.model(result);
    std::vector<double> values = result.parameters.all_real();
    values[0] = at.x;
    if (free_parameters(model) > 1) values[1] = at.y;
    const Dataset& data = subject.lesson().data;
    return plottable(*model.kind->loss(model, Parameters(std::move(values)), data, 0, data.rows()));
  };
}

Drawing loss_curve(const Subject& subject, const Result& result, Outline path) {
  const Voice& voice = subject.voice;
  const auto loss = landscape(subject, result);
  std::vector<double> values;
  for (Point& point : path) {
    point.y = loss(point);
    values.push_back(point.x);
  }
  values.push_back(path.back().x + (path.back().x - path.front().x) / 2);
  const Range across = Range::around(values, 0.15);
  Outline curve;
  values = {0};
  for (int i = 0; i <= 100; ++i) {
    curve.push_back({across.at(i / 100.0), loss({across.at(i / 100.0), 0})});
    values.push_back(curve.back().y);
  }
  Board board(across, Range::around(values, 0.08), axis_title(voice, 0),
              voice.say("figure.summed_loss"), {440, 320});
  board.curve(curve, {Hue::rest, 2.5});
  draw_path(voice, board, path);
  return board.finish(voice.say("figure.descent", voice.model(result.model)));
}

Drawing loss_map(const Subject& subject, const Result& result, const Outline& path,
                 const Outline& in_view) {
  constexpr int cells = 40;
  constexpr int contours = 7;
  const Voice& voice = subject.voice;
  const auto loss = landscape(subject, result);
  Board board = Board::square_around(in_view, 0.45, axis_title(voice, 0), axis_title(voice, 1));
  draw_path(voice, board, path);

  const Axes& axes = board.axes();
  std::vector<double> heights;
  for (int across = 0; across <= cells; ++across) {
    for (int up = 0; up <= cells; ++up)
      heights.push_back(loss({axes.x.at(1.0 * across / cells), axes.y.at(1.0 * up / cells)}));
  }
  std::sort(heights.begin(), heights.end());
  Decimal last = -1;
  for (int contour = 1; contour <= contours; ++contour) {
    // Each contour is about as far outside the one before.
    const double share = std::pow(contour / (contours + 0.5), 2);
    const Decimal level =
        Decimal::shortest(
            heights[static_cast<std::size_t>(share * static_cast<double>(heights.size()))])
            .significant(2);
    if (std::exchange(last, level) == level) continue;
    Region below = traced_region(
        [&](double x, double y) {
          return loss({x, y}) <= level.estimate();
        },
        axes, cells);
    board.tint(std::move(below.areas), series_tint(0));
    board.contour(below.edges, contour % 2 == 1 ? voice.rounded(level.estimate()) : "");
  }
  board.key(LegendEntry::patch(voice.say("figure.darker"), series_tint(0)));
  const std::size_t free = free_parameters(subject.model(result));
  const bool holds_bias = free == 3 && subject.model(result).learns_bias;
  return board.finish(voice.say("figure.descent", voice.model(result.model)),
                      voice.say(holds_bias ? "figure.bias_slice"
                                : free > 2 ? "figure.slice"
                                           : "figure.contours"));
}

}  // namespace

Panels draw_weight_space(const Subject& subject) {
  Panels panels;
  for (const Result* result : subject.results()) {
    const Model& model = subject.model(*result);
    if (model.is_line() && free_parameters(model) == 2)
      panels.push_back(weight_space(subject, *result));
  }
  return panels;
}

Panels draw_loss_surface(const Subject& subject) {
  constexpr std::size_t most_cells = 400;
  const Dataset& data = subject.lesson().data;
  std::vector<const Result*> results = subject.results();
  std::erase_if(results, [&](const Result* result) {
    const Model& model = subject.model(*result);
    return free_parameters(model) == 0 || result->stop == Stop::diverged ||
           data.rows() * data.x.columns() > most_cells ||
           !model.kind->loss(model, model.start, data, 0, 0);
  });
  std::vector<Outline> paths;
  Outline in_view;  // of all of them, so that the maps share their axes
  for (const Result* result : results) {
    paths.push_back(places_of(subject.path(*result)));
    in_view.insert(in_view.end(), paths.back().begin(), paths.back().end());
  }
  Panels panels;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const bool is_curve = free_parameters(subject.model(*results[i])) == 1;
    panels.push_back(is_curve ? loss_curve(subject, *results[i], paths[i])
                              : loss_map(subject, *results[i], paths[i], in_view));
  }
  return panels;
}

}  // namespace perceptrace
