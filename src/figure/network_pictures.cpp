// Pictures of the inside of a network: one step's values and gradients, and the rows as its hidden
// units see them.
#include <cmath>

#include "figure/rows_figure_parts.hpp"
#include "figure/subject.hpp"

namespace perceptrace {
namespace {

constexpr Hue value_hue = Hue::rest;
constexpr Hue gradient_hue = Hue::fire;

/// Each unit with its output and its δ, and each wire with its weight and its gradient.
class GradientPainter {
 public:
  static constexpr std::size_t most_layers = 3;
  static constexpr std::size_t most_units = 4;

  GradientPainter(const Voice& voice, const Model& model, const Step& step)
      : voice_(voice), model_(model), method_(model.method()), step_(step) {
    for (std::size_t column = 0; column <= model.shape.layers(); ++column)
      tallest_ = std::max(tallest_, count(column));
    pitch_ = std::max(220.0, 48 * static_cast<double>(tallest_ + 1));
  }

  Drawing paint() {
    const Shape& shape = model_.shape;
    const Point size{centre(shape.layers(), 0).x + margin,
                     2 * margin + 66 + pitch_ * static_cast<double>(tallest_ - 1)};
    for (std::size_t input = 0; input < shape.inputs(); ++input)
      paint_node(centre(0, input), voice_.inputs()[input], number(input), "");
    for (const Slot delta : method_.slots_of(symbol::delta)) {
      const Place& at = method_.quantities[delta].at;
      paint_node(centre(at.layer + 1, at.unit), voice_.unit(model_, at),
                 "a = " + number(method_.outputs[at.layer][at.unit]), "δ = " + number(delta));
      paint_givens(at);
    }
    // A batch names a weight's gradient again, after this row's own.
    std::set<std::size_t> painted;
    for (const Slot gradient : method_.slots_of(symbol::gradient)) {
      const Place& at = method_.quantities[gradient].at;
      const std::size_t index = shape.first_of(at.layer, at.unit) + at.input;
      if (!at.is_bias && painted.insert(index).second)
        paint_wire(at, method_.first_parameter() + index, gradient);
    }
    const std::string title = voice_.say("error.at", voice_.model(model_),
                                         voice_.name_of({step_.at.epoch, step_.at.row}));
    front_.text({size.x / 2, 16}, fitted(title, 17, size.x), {17, Anchor::middle, Hue::ink, true});
    front_.text({size.x / 2, 38},
                voice_.say("label.loss") + " = " + number(method_.slots_of(symbol::loss)[0]),
                {15, Anchor::middle, value_hue, true});
    const double foot =
        draw_legend(front_,
                    {LegendEntry::line(voice_.say("figure.values_forward"), {value_hue, 4}),
                     LegendEntry::line(voice_.say("figure.gradients_back"), {gradient_hue, 4})},
                    size.y, size.x);
    Drawing drawing{{size.x, foot}, title};
    drawing.add(std::move(wires_));
    drawing.add(std::move(front_));
    return drawing;
  }

 private:
  static constexpr double radius = 64;
  static constexpr double margin = 86;
  static constexpr double label_room = 140;

  std::size_t count(std::size_t column) const {
    return column == 0 ? model_.shape.inputs() : model_.shape.units_in(column - 1);
  }
  Point centre(std::size_t column, std::size_t node) const {
    double across = margin;
    for (std::size_t before = 0; before < column; ++before)
      across += label_room * static_cast<double>(std::max<std::size_t>(count(before), 2) + 1);
    return {across, margin + 30 +
                        pitch_ * (static_cast<double>(node) +
                                  static_cast<double>(tallest_ - count(column)) / 2)};
  }
  std::string number(Slot slot) const {
    return voice_.rounded(step_.working.values.real(slot), std::min(voice_.lesson.shown_places, 5));
  }

  void paint_node(Point at, const std::string& name, const std::string& value,
                  const std::string& delta) {
    front_.circles.push_back(
        {at, radius, {delta.empty() ? Hue::faint : Hue::ink, 1.5, Hue::paper}});
    const double top = delta.empty() ? -11 : -27;
    front_.text(at + Point{0, top}, fitted(name, 16, 1.5 * radius),
                {16, Anchor::middle, Hue::ink, true});
    front_.text(at + Point{0, top + 23}, fitted(value, 13, 2 * radius),
                {15, Anchor::middle, value_hue, true});
    if (!delta.empty())
      front_.text(at + Point{0, top + 44}, fitted(delta, 13, 2 * radius),
                  {15, Anchor::middle, gradient_hue, true});
  }

  /// Under a unit: its bias, if it has one, and an output's target.
  void paint_givens(const Place& at) {
    const Slot bias = method_.first_parameter() + model_.shape.bias_of(at.layer, at.unit);
    Cells lines;
    if (model_.learns_bias || step_.working.values.sign(bias) != 0)
      lines.push_back(voice_.say("term.bias") + " " + number(bias));
    if (at.layer + 1 == model_.shape.layers())
      lines.push_back(voice_.say("term.target") + " " + number(method_.first_target() + at.unit));
    for (std::size_t i = 0; i < lines.size(); ++i)
      front_.text(
          centre(at.layer + 1, at.unit) + Point{0, radius + 13 + 18 * static_cast<double>(i)},
          lines[i], {15});
  }

  /// Where n wires enter each unit, they are all evenly spaced at 1/(n + 1) of the way back.
  void paint_wire(const Place& at, Slot weight, Slot gradient) {
    const Point from = centre(at.layer, at.input);
    const Point to = centre(at.layer + 1, at.unit);
    const Point edge = radius / length(to - from) * (to - from);
    wires_.arrow(from + edge, to - edge, {Hue::faint, 1.5});
    const Point middle =
        to +
        1 / static_cast<double>(count(at.layer + 1) == 1 ? 2 : count(at.layer) + 1) * (from - to);
    const Point half{
        std::max(text_width(number(weight), 15), text_width(number(gradient), 15)) / 2 + 22, 20};
    front_.box(middle - half, middle + half, {Hue::none, 0, Hue::paper});
    front_.text(middle - Point{0, 9}, "w = " + number(weight), {15});
    front_.text(middle + Point{0, 9}, "g = " + number(gradient),
                {15, Anchor::middle, gradient_hue, true});
  }

  const Voice& voice_;
  const Model& model_;
  const Method& method_;
  const Step& step_;
  std::size_t tallest_ = 1;
  double pitch_;
  Overlay wires_;
  Overlay front_;
};

/// The output unit's boundary among the last hidden units.
Line output_line(const Model& model, const Parameters& parameters) {
  const std::size_t first = model.shape.first_of(model.shape.layers() - 1, 0);
  const std::vector<Activation> functions = model.kind->activations();
  // Sigmoid and tanh are halfway where z is 0. The others put out z itself.
  const bool puts_out_z = !functions.empty() && functions.back() != Activation::sigmoid &&
                          functions.back() != Activation::tanh;
  return {{parameters.exact(first), parameters.exact(first + 1)},
          parameters.exact(first + 2) - Decimal::shortest(puts_out_z ? model.halfway() : 0)};
}

Drawing hidden_space(const Subject& subject, const Result& result) {
  const Voice& voice = subject.voice;
  const Model& model = subject.model(result);
  const std::size_t layer = model.shape.layers() - 2;
  std::map<std::size_t, Point> places;
  Outline points;
  for (const std::size_t row : subject.rows()) {
    const Numbers seen =
        model.answer(result.parameters, Numbers(subject.lesson().data.x.row(row))).layers[layer];
    points.push_back(places[row] = {plottable(seen.estimate(0)), plottable(seen.estimate(1))});
  }
  const Cells names = voice.names(model.units[layer]);
  Board board = Board::square_around(points, 0.3, names[0], names[1]);
  const Line line = output_line(model, result.parameters);
  board.shade(line);
  // Rows that land together share the first one's label.
  const auto label = [&](std::size_t row) {
    Cells numbers;
    for (const auto& [other, place] : places) {
      if (length(place - places[row]) > board.span() / 25) continue;
      if (other < row) return std::string();
      numbers.push_back(shown(subject.lesson().data.number_of(other)));
    }
    return voice.say("ending.wrong_rows", numbers.size(), voice.say.list(numbers));
  };
  subject.mark_rows(board, label, [&](std::size_t row) { return places[row]; });
  board.line(line, rows_figure::now_pen);
  board.key(LegendEntry::line(voice.say("figure.output_line"), rows_figure::now_pen));
  return board.finish(voice.model(result.model), voice.say("figure.hidden"));
}

}  // namespace

Panels draw_gradients(const Subject& subject) {
  for (const Result* result : subject.results()) {
    const Model& model = subject.model(*result);
    bool fits = model.is_smooth && model.shape.layers() <= GradientPainter::most_layers &&
                model.shape.inputs() <= GradientPainter::most_units;
    for (const Words& layer : model.units) fits &= layer.size() <= GradientPainter::most_units;
    if (!fits) continue;
    if (const auto step =
            subject.step(result->model, [](const Step& each) { return each.updated; }))
      return {GradientPainter(subject.voice, model, *step).paint()};
  }
  return {};
}

Panels draw_hidden(const Subject& subject) {
  Panels panels;
  for (const Result* result : subject.results()) {
    const Model& model = subject.model(*result);
    const std::size_t layers = model.shape.layers();
    if (layers > 1 && model.shape.units_in(layers - 2) == 2 && model.shape.outputs() == 1 &&
        subject.lesson().has_classes())
      panels.push_back(hidden_space(subject, *result));
  }
  return panels;
}

}  // namespace perceptrace
