// Pictures of slopes: a graph's formula with its tangents, and each activation beside its
// derivative.
#include <cmath>

#include "figure/rows_figure_parts.hpp"
#include "figure/subject.hpp"
#include "working/functions.hpp"

namespace perceptrace {
namespace {

constexpr Pen value_pen{Hue::rest, 3};
constexpr Pen slope_pen{Hue::fire, 2.5, Hue::none, 1};
constexpr int samples = 160;

Outline sampled(const Range& across, const std::function<double(double)>& f) {
  Outline curve;
  for (int i = 0; i <= samples; ++i) {
    const double x = across.at(1.0 * i / samples);
    curve.push_back({x, f(x)});
  }
  return curve;
}

/// The result as one input moves, and the others stay as in the first step.
Drawing tangents(const Subject& subject, const Model& model, const std::vector<Step>& steps,
                 Slot gradient, std::size_t input) {
  const Voice& voice = subject.voice;
  const Method& method = model.method();
  const Slot result = method.outputs[0][0];
  std::vector<double> values;
  for (const Step& step : steps) {
    const double x = rows_figure::cell(subject.lesson().data.x, step.at.row, input);
    values.insert(values.end(), {x - 1.5, x + 1.5});
  }
  const Range across = Range::around(values, 0);
  std::vector<Decimal> row = subject.lesson().data.x.row(steps[0].at.row);
  const Outline curve = sampled(across, [&](double x) {
    row[input] = Decimal::shortest(x).significant(8);
    return model.answer(model.start, Numbers(row)).outputs().estimate(0);
  });
  values.clear();
  for (const Point& point : curve) {
    if (std::isfinite(point.y)) values.push_back(plottable(point.y));
  }
  const std::string name(method.quantities[result].symbol->sign);
  Board board(across, Range::around(values, 0.12), voice.inputs()[input], name, {400, 320});
  board.curve(curve, value_pen);
  for (const Step& step : steps) {
    const Point at{rows_figure::cell(subject.lesson().data.x, step.at.row, input),
                   plottable(step.working.values.estimate(result))};
    const double slope = step.working.values.estimate(gradient);
    board.curve(
        sampled({at.x - 0.9, at.x + 0.9}, [&](double x) { return at.y + slope * (x - at.x); }),
        {Hue::fire, 2.5});
    board.dot(at, 5, {Hue::none, 0, Hue::fire},
              voice.say("figure.slope_is", voice.rounded(slope, 2)));
  }
  board.key(LegendEntry::line(name, value_pen));
  board.key(LegendEntry::line(voice.say("figure.tangent"), {Hue::fire, 2.5}));
  return board.finish(voice.say("figure.against", name, voice.inputs()[input]));
}

Drawing activation_panel(const Voice& voice, const std::string& name,
                         const std::function<double(double)>& f,
                         const std::function<double(double)>& slope_at) {
  constexpr Range across{-4, 4};
  // An output with no bound runs off the chart, so that its slope can still be read.
  const Range up{std::clamp(f(across.low), -2.0, 0.0) - 0.2,
                 std::clamp(f(across.high), 1.0, 2.0) + 0.2};
  Board board(across, up, "z", "a", {300, 200});
  // In two halves, so that no stroke joins the sides of a jump.
  for (const Range& half : {Range{across.low, -1e-9}, Range{1e-9, across.high}}) {
    board.curve(sampled(half, f), value_pen);
    board.curve(sampled(half, slope_at), slope_pen);
  }
  board.key(LegendEntry::line(voice.say("figure.activation"), value_pen));
  board.key(LegendEntry::line(voice.say("figure.slope"), slope_pen));
  return board.finish(name);
}

}  // namespace

Panels draw_slopes(const Subject& subject) {
  constexpr std::size_t most_panels = 3;
  constexpr std::size_t most_tangents = 4;
  Panels panels;
  for (const Result* result : subject.results()) {
    const Model& model = subject.model(*result);
    if (model.has_weights()) continue;
    const Method& method = model.method();
    const std::size_t wanted = subject.lesson().inputs.size() == 1 ? most_tangents : 1;
    std::vector<Step> steps;
    subject.step(result->model, [&](const Step& step) {
      const auto is_near = [&](const Step& other) {
        return std::abs(subject.row(other.at.row).x - subject.row(step.at.row).x) < 1;
      };
      if (std::none_of(steps.begin(), steps.end(), is_near)) steps.push_back(step);
      return steps.size() == wanted;
    });
    for (const Slot gradient : method.input_gradients) {
      const std::string_view sign = method.quantities[gradient].symbol->sign;
      for (std::size_t input = 0;
           input < subject.lesson().inputs.size() && panels.size() < most_panels; ++input) {
        if (sign.ends_with("∂" + subject.lesson().inputs[input]))
          panels.push_back(tangents(subject, model, steps, gradient, input));
      }
    }
  }
  return panels;
}

Panels draw_activations(const Subject& subject) {
  std::set<Activation> used;
  bool has_steps = false;
  for (const Result* result : subject.results()) {
    const Model& model = subject.model(*result);
    for (const Activation f : model.kind->activations()) used.insert(f);
    has_steps |= model.has_weights() && !model.is_smooth && !model.picks_class;
  }
  used.erase(Activation::softmax);
  const Voice& voice = subject.voice;
  Panels panels;
  if (has_steps) {
    const auto step = [&](double z) {
      return z > 0 ? subject.lesson().labels.fire : subject.lesson().labels.rest;
    };
    panels.push_back(
        activation_panel(voice, voice.say("figure.step_function"), step, [](double) { return 0; }));
  }
  for (const Activation f : used) {
    panels.push_back(activation_panel(
        voice, voice.say("unit." + name_of(f)), [f](double z) { return activate(f, z); },
        [f](double z) { return slope(f, activate(f, z)); }));
  }
  return panels;
}

}  // namespace perceptrace
