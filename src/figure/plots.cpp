#include "figure/plots.hpp"

#include "figure/curves.hpp"
#include "figure/diagram.hpp"
#include "figure/subject.hpp"

namespace perceptrace {
namespace {

std::size_t across_for(std::size_t panels) { return panels == 4 ? 2 : 3; }

Drawing titled(const std::string& title, const std::vector<Drawing>& panels) {
  const Drawing body = side_by_side(panels, across_for(panels.size()));
  const double room = body.size.x - 16;
  const double size = std::clamp(17 * room / text_width(title + "  ", 18), legible, 17.0);
  Drawing head{{body.size.x, 38}, title};
  Overlay words;
  const Cells lines =
      text_width(title, size) > room ? wrapped(title, width(title) * 2 / 3) : Cells{title};
  for (std::size_t i = 0; i < std::min<std::size_t>(lines.size(), 2); ++i) {
    words.text(
        {body.size.x / 2, lines.size() == 1 ? 20 : 12 + 17 * static_cast<double>(i)},
        fitted(i == 0 ? lines[0] : joined({lines.begin() + 1, lines.end()}, " "), size, room),
        {size, Anchor::middle, Hue::ink, true});
  }
  head.add(std::move(words));
  return side_by_side({head, body}, 1);
}

Panels draw_boundary(const Subject& subject) {
  if (subject.lesson().outputs.empty()) return {};
  const RowsFigure figure(subject.voice);
  Panels panels;
  for (const Result* result : subject.results()) panels.push_back(figure.draw(scene_of(*result)));
  return panels;
}

Panels draw_diagram(const Subject& subject) {
  Panels panels;
  for (const Result* result : subject.results()) {
    const std::optional<Step> step =
        subject.wish.step ? subject.step(result->model, [](const Step&) { return true; })
                          : std::nullopt;
    const bool has_moved = step && subject.model(*result).learns;
    panels.push_back(diagram(subject.voice, result->model,
                             has_moved ? step->working.parameters_before() : result->parameters,
                             step ? &*step : nullptr));
  }
  return panels;
}

/// Draws any picture of one run.
class Studio {
 public:
  Studio(const Voice& voice, const Outcome& outcome) : voice_(voice), outcome_(outcome) {}

  /// Returns whether it could be drawn.
  bool add(const Illustration& wish) {
    const Panels panels = panels_of({voice_, outcome_, wish});
    if (panels.empty()) return false;
    const std::string& name = name_of(wish.picture);
    const int count = ++counts_[wish.picture];
    plots.push_back({count == 1 ? name : name + "-" + std::to_string(count), arranged(wish, panels),
                     voice_.prose(wish.caption)});
    return true;
  }
  /// Stands in for a picture that was asked for, and says why it is missing.
  void excuse(Picture picture) {
    const std::string& name = name_of(picture);
    plots.push_back(
        {name, std::nullopt,
         voice_.say("figure.not_drawn", name, voice_.say("needs." + replaced(name, "-", "_")))});
  }
  bool has(Picture picture) const { return counts_.contains(picture); }

  std::vector<Plot> plots;

 private:
  static const std::string& name_of(Picture picture) {
    return picture_names()[static_cast<std::size_t>(picture)];
  }

  Drawing arranged(const Illustration& wish, const Panels& panels) const {
    if (wish.picture == Picture::boundary) return titled(voice_.prose(voice_.lesson.title), panels);
    if (wish.picture == Picture::weights) return side_by_side(panels, 2);
    if (wish.picture != Picture::diagram) return side_by_side(panels, across_for(panels.size()));
    if (wish.step) return titled(voice_.name_of(*wish.step), panels);
    return side_by_side(panels, voice_.lesson.outputs.empty() ? 1 : across_for(panels.size()));
  }

  Panels panels_of(const Subject& subject) {
    switch (subject.wish.picture) {
      case Picture::boundary: return draw_boundary(subject);
      case Picture::learning:
      case Picture::weights: return charts(subject);
      case Picture::diagram: return draw_diagram(subject);
      case Picture::arrow: return draw_arrow(subject);
      case Picture::update: return draw_update(subject);
      case Picture::lines: return draw_lines(subject);
      case Picture::margin: return draw_margin(subject);
      case Picture::weight_space: return draw_weight_space(subject);
      case Picture::proof: return draw_proof(subject);
      case Picture::compare: return draw_compare(subject);
      case Picture::slopes: return draw_slopes(subject);
      case Picture::loss_surface: return draw_loss_surface(subject);
      case Picture::activations: return draw_activations(subject);
      case Picture::gradients: return draw_gradients(subject);
      case Picture::hidden: return draw_hidden(subject);
    }
    return {};
  }

  Panels charts(const Subject& subject) {
    if (!curves_) curves_ = curves(voice_, outcome_.results);
    Panels panels;
    if (subject.wish.picture == Picture::learning) {
      for (const Chart& chart : curves_->learning) panels.push_back(chart.drawing);
      return panels;
    }
    for (const auto& [model, chart] : curves_->weights) {
      if (subject.wish.model.value_or(model) == model) panels.push_back(chart.drawing);
    }
    return panels;
  }

  const Voice& voice_;
  const Outcome& outcome_;
  std::map<Picture, int> counts_;
  std::optional<Curves> curves_;  // which take another run to find
};

bool is_usual(Picture picture) { return picture <= Picture::diagram; }

}  // namespace

std::vector<Plot> plots(const Voice& voice, const Outcome& outcome, Selection selection) {
  const std::optional<std::vector<Illustration>>& chosen = voice.lesson.guide.figures;
  Studio studio(voice, outcome);
  for (const Illustration& wish : chosen.value_or(std::vector<Illustration>())) {
    if (selection == Selection::unusual && is_usual(wish.picture) && wish.caption.empty()) continue;
    if (!studio.add(wish)) studio.excuse(wish.picture);
  }
  if (selection == Selection::all || (selection == Selection::lessons_own && !chosen)) {
    for (const Picture picture :
         {Picture::boundary, Picture::learning, Picture::weights, Picture::diagram}) {
      if (!studio.has(picture)) studio.add({picture});
    }
  }
  if (!chosen && outcome.proof) studio.add({Picture::proof});
  const bool wants_reruns =
      !chosen || (selection == Selection::all && voice.lesson.data.rows() > 1);
  if (wants_reruns && !studio.has(Picture::compare)) studio.add({Picture::compare});
  return std::move(studio.plots);
}

Drawing final_picture(const Voice& voice, const Outcome& outcome) {
  Studio studio(voice, outcome);
  if (!studio.add({Picture::boundary})) studio.add({Picture::diagram});
  return *studio.plots[0].drawing;
}

Document gallery(const Voice& voice, std::vector<Plot> plots, const FigureStore& store) {
  if (plots.empty()) return {};
  Document document = {Heading{voice.say("handout.figures")}};
  for (Plot& plot : plots) {
    if (!plot.drawing) {
      document.emplace_back(Paragraph{plot.caption});
      continue;
    }
    const std::string file = store ? store(plot.name, *plot.drawing) : "";
    document.emplace_back(Figure{std::move(*plot.drawing), plot.caption, file});
  }
  return document;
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
