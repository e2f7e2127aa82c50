#include "figure/plots.hpp"

#include "figure/curves.hpp"
#include "figure/diagram.hpp"

namespace perceptrace {
namespace {

std::size_t across_for(std::size_t panels) { return panels == 4 ? 2 : 3; }

Drawing titled(const std::string& title, const std::vector<Drawing>& panels) {
  const Drawing body = side_by_side(panels, across_for(panels.size()));
  const double room = body.size.x - 16;
  const double size = std::clamp(17 * room / text_width(title + "  ", 18), 10.0, 17.0);
  Drawing head{{body.size.x, 38}, title};
  Overlay words;
  words.text({body.size.x / 2, 20}, fitted(title, size, room),
             {size, Anchor::middle, Hue::ink, true});
  head.add(std::move(words));
  return side_by_side({head, body}, 1);
}

}  // namespace

std::vector<Plot> plots(const Voice& voice, const std::vector<Result>& results) {
  std::vector<Drawing> diagrams;
  for (const Result& result : results)
    diagrams.push_back(diagram(voice, result.model, result.parameters));
  if (voice.lesson.outputs.empty()) return {{"diagram", side_by_side(diagrams, 1)}};

  const RowsFigure figure(voice);
  std::vector<Drawing> boundaries;
  for (const Result& result : results) {
    Scene scene{result.model, &result.parameters, nullptr, {}, result.wrong_rows};
    if (result.trial) scene.wrong_test_rows = result.trial->held_out.wrong_rows;
    boundaries.push_back(figure.draw(scene));
  }
  const Curves charts = curves(voice, results);
  std::vector<Drawing> learning;
  std::vector<Drawing> weights;
  for (const Chart& chart : charts.learning) learning.push_back(chart.drawing);
  for (const auto& [model, chart] : charts.weights) weights.push_back(chart.drawing);

  std::vector<Plot> all = {{"boundary", titled(voice.prose(voice.lesson.title), boundaries)},
                           {"learning", side_by_side(learning)}};
  if (!weights.empty()) all.push_back({"weights", side_by_side(weights, 2)});
  all.push_back({"diagram", side_by_side(diagrams, across_for(diagrams.size()))});
  return all;
}

Scene scene_of(const Frame& frame, std::size_t model) {
  const Frame::Part& part = frame.parts[model];
  return {model,
          part.after.get(),
          part.before == part.after ? nullptr : part.before.get(),
          part.step ? frame.row : std::nullopt,
          {}};
}

Drawing slide(const Voice& voice, const RowsFigure& figure, const Frame& frame) {
  std::vector<Drawing> panels;
  for (std::size_t model = 0; model < frame.parts.size(); ++model) {
    if (!voice.lesson.view.shows(model)) continue;
    const Frame::Part& part = frame.parts[model];
    panels.push_back(voice.lesson.models[model].has_weights()
                         ? figure.draw(scene_of(frame, model))
                         : diagram(voice, model, *part.after, part.step ? &*part.step : nullptr));
  }
  return titled(joined(frame.heading, " · "), panels);
}

}  // namespace perceptrace
