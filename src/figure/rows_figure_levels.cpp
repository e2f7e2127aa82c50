// The forms of RowsFigure that plot what a model makes of each row, where no plane would be honest.
#include "figure/rows_figure.hpp"
#include "figure/rows_figure_parts.hpp"

namespace perceptrace {
namespace {

using namespace rows_figure;

/// What a model with certain parameters makes of any row.
class Levels {
 public:
  Levels(const Model& model, const Parameters& parameters)
      : answer_row_(model.kind->answerer(model, parameters)) {}

  double of(std::vector<Decimal> x) { return plottable(answer_to(std::move(x)).level); }
  /// Not a number, where the model gives none.
  double at(std::vector<double> x) {
    answer_row_(Numbers(std::move(x)), answer_);
    return answer_.level;
  }
  /// Among many classes, how far the row's own is ahead of the best of the others.
  double of(const Dataset& data, std::size_t row) {
    if (!data.has_many_classes()) return of(data.x.row(row));
    const Numbers& scores = answer_to(data.x.row(row)).outputs();
    const std::size_t own = data.class_of(row);
    double rival = -HUGE_VAL;
    for (std::size_t other = 0; other < scores.size(); ++other) {
      if (other != own) rival = std::max(rival, scores.estimate(other));
    }
    return plottable(scores.estimate(own) - rival);
  }
  bool vetoes(std::vector<Decimal> x) { return answer_to(std::move(x)).vetoed; }

 private:
  const Answer& answer_to(std::vector<Decimal> x) {
    answer_row_(Numbers(std::move(x)), answer_);
    return answer_;
  }

  Answerer answer_row_;
  Answer answer_;
};

bool compares_its_sum(const Model& model) {
  return model.wording == Wording::threshold && !model.has_layers();
}

std::string level_name(const Voice& voice, const Model& model) {
  if (voice.lesson.data.has_many_classes()) return voice.say("figure.lead");
  if (model.picks_class) return voice.say("figure.lead_of", voice.class_name(1));
  if (model.is_smooth) return voice.say("figure.output", voice.outputs()[0]);
  return compares_its_sum(model) ? voice.say("term.sum") : "z";
}

double firing_level(const Model& model, const Parameters& parameters) {
  if (model.picks_class) return 0;
  if (model.is_smooth) return model.halfway();
  return compares_its_sum(model) ? plottable(-parameters.estimate(model.shape.inputs())) : 0;
}

}  // namespace

std::string RowsFigure::draw_levels(const Scene& scene, Drawing& drawing) const {
  const Model& model = voice_.lesson.models[scene.model];
  Levels now(model, *scene.now);
  const auto level = [&](std::size_t row) { return now.of(data_, row); };
  const double threshold = firing_level(model, *scene.now);
  std::vector<double> levels;
  for (const std::size_t row : rows_) levels.push_back(level(row));
  levels.push_back(threshold);
  const bool moved = scene.before != nullptr && scene.row;
  if (moved)
    levels.insert(levels.end(), {Levels(model, *scene.before).of(data_, *scene.row),
                                 firing_level(model, *scene.before)});

  const auto column_of = [&](std::size_t row) { return static_cast<double>(data_.number_of(row)); };
  const Axes axes{{0.4, column_of(data_.rows() - 1) + 0.6, true},
                  Range::around(levels, model.has_veto ? 0.3 : 0.15),
                  top_left,
                  bottom_right};
  // A vetoed row rests whatever its sum, so it is drawn at the foot of the resting side.
  const auto is_vetoed = [&](std::size_t row) {
    return model.has_veto && now.vetoes(data_.x.row(row));
  };
  const auto at = [&](std::size_t row, double value) {
    return axes.pixel(column_of(row), is_vetoed(row) ? axes.y.at(0.05) : value);
  };
  const auto across = [&](double value) {
    return Outline{axes.pixel(axes.x.low, value), axes.pixel(axes.x.high, value)};
  };
  const Outline edge = across(threshold);
  if (!scene.asks && !data_.has_many_classes())
    drawing.add(shading(axes, {{edge[0], edge[1], {axes.to.x, axes.from.y}, axes.from}}));
  const std::string quantity = level_name(voice_, model);
  drawing.add(axes.frame(voice_.say("term.row"), quantity));
  Overlay marks;
  marks.line(edge, now_pen);
  if (model.has_veto) {
    marks.box({axes.from.x, axes.pixel(0, axes.y.at(0.1)).y}, axes.to,
              {Hue::wrong, 1, Hue::none, 1});
    marks.text({axes.to.x - 4, axes.pixel(0, axes.y.at(0.135)).y}, voice_.say("label.veto"),
               {legible, Anchor::end, Hue::wrong});
  }
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (scene.asks && scene.row == rows_[i]) continue;  // Its height is the answer.
    marks.marker(at(rows_[i], levels[i]), marker_of(data_, rows_[i]), radius_);
  }
  drawing.add(std::move(marks));

  Overlay focus;
  if (scene.asks && scene.row) {
    const double column = column_of(*scene.row);
    focus.line({axes.pixel(column, axes.y.low), axes.pixel(column, axes.y.high)}, focus_pen);
  } else {
    focus = rings(scene, [&](std::size_t row) { return at(row, level(row)); });
  }
  if (moved) {
    const Point was = at(*scene.row, levels[levels.size() - 2]);
    focus.line(across(levels.back()), before_pen);
    focus.line({was, at(*scene.row, level(*scene.row))}, before_pen);
    focus.circles.push_back({was, radius_, before_pen});
  }
  drawing.add(std::move(focus));
  if (data_.has_many_classes()) return voice_.say("figure.leads");
  return voice_.say(model.has_veto ? "figure.levels_veto" : "figure.levels", quantity);
}

/// Targets that are numbers: the fitted curve over one input, or else output against target.
void RowsFigure::draw_fit(const Scene& scene, Drawing& drawing) const {
  const Model& model = voice_.lesson.models[scene.model];
  const bool one_input = plain_x_.columns() == 1;
  const Range targets = Range::around(cells_in(data_.targets, 0), 0.3);
  const Axes axes{one_input ? plane_.x : targets, targets, top_left, bottom_right};
  const std::string& name = voice_.outputs()[0];
  drawing.add(one_input ? axes.frame(axis_names(voice_)[0], name)
                        : axes.frame(voice_.say("term.target_of", name),
                                     voice_.say("figure.output", name)));
  Levels now(model, *scene.now);
  const auto place_in = [&](const Dataset& data, std::size_t row) {
    const double target = cell(data.targets, row, 0);
    return one_input ? axes.pixel(cell(plain_x_of(data), row, 0), target)
                     : axes.pixel(target, now.of(data.x.row(row)));
  };
  const auto place_of = [&](std::size_t row) { return place_in(data_, row); };
  Overlay marks;
  const auto curve = [&](const Parameters& parameters, Pen pen) {
    Levels levels(model, parameters);
    Path path{{{}}, pen};
    for (int i = 0; i <= 120; ++i) {
      const double x = axes.x.at(i / 120.0);
      const double y =
          one_input ? levels.at(voice_.lesson.features ? voice_.lesson.features->estimate({x})
                                                       : std::vector{x})
                    : x;
      if (y >= targets.low && y <= targets.high) {
        path.outlines.back().push_back(axes.pixel(x, y));
      } else if (!path.outlines.back().empty()) {
        path.outlines.emplace_back();
      }
    }
    marks.paths.push_back(path);
  };
  if (scene.before != nullptr && one_input) curve(*scene.before, before_pen);
  curve(*scene.now, now_pen);
  for (const std::size_t row : rows_) marks.marker(place_of(row), 1, radius_);
  mark_held_out(marks, [&](std::size_t row) { return place_in(*voice_.lesson.test, row); });
  drawing.add(std::move(marks));
  drawing.add(rings(scene, place_of));
}

}  // namespace perceptrace
