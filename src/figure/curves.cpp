#include "figure/curves.hpp"

#include "trace/runner.hpp"

namespace perceptrace {
namespace {

constexpr double chart_width = 460;
constexpr std::int64_t most_points = 300;
constexpr std::size_t most_weights = 12;

struct Series {
  std::string name;
  std::vector<Point> values;  // time and value
  std::optional<Pen> pen;     // where it matters which
};

/// The first parameters, by their index. A single neuron's bias is always among them.
std::vector<std::pair<std::size_t, Place>> charted_parameters(const Model& model) {
  std::vector<std::pair<std::size_t, Place>> charted;
  for (const Place& at : model.shape.places(most_weights)) charted.emplace_back(charted.size(), at);
  if (!model.has_layers() && model.has_weights())
    charted.back() = {model.shape.inputs(), {.is_bias = true}};
  return charted;
}

class History final : public Sink {
 public:
  explicit History(const Voice& voice) : lesson_(voice.lesson) {
    for (std::size_t model = 0; model < lesson_.models.size(); ++model) {
      scores.push_back({voice.model(model), {}});
      for (const auto& [key, dashes] :
           {std::pair("figure.learned_by", 0), {"figure.held_out_by", 1}})
        trials.push_back(
            {voice.say(key, voice.model(model)), {}, Pen{series_hue(model), 2, Hue::none, dashes}});
      const Model& own = lesson_.models[model];
      charted_.push_back(charted_parameters(own));
      weights.emplace_back();
      for (const auto& [index, at] : charted_.back())
        weights.back().push_back({voice.parameter(own, at), {}});
      note(model, 0, own.start);
    }
  }

  void step(const Step& step) override {
    const std::size_t length = lesson_.first_order.size();
    const std::size_t visits =
        static_cast<std::size_t>(step.at.epoch - 1) * length + step.at.turn + 1;
    note(step.at.model, static_cast<double>(visits) / static_cast<double>(length),
         step.parameters_after(lesson_.models[step.at.model]));
  }
  void epoch(const EpochEnd& end) override {
    const auto time = static_cast<double>(end.epoch);
    const double score = end.loss.value_or(static_cast<double>(end.mistakes));
    if (std::isfinite(score)) scores[end.model].values.push_back({time, plottable(score)});
    note(end.model, time, end.parameters);
    if (!end.trial) return;
    const auto add = [&](Series& series, std::size_t wrong, const Dataset& data, double error) {
      const double percent = 100 * static_cast<double>(wrong) / static_cast<double>(data.rows());
      series.values.push_back({time, plottable(data.labelled ? percent : error)});
    };
    const Score& held_out = end.trial->held_out;
    add(trials[2 * end.model], end.wrong, lesson_.data, end.trial->own_error);
    add(trials[2 * end.model + 1], held_out.wrong_rows.size(), *lesson_.test, held_out.error);
  }

  std::vector<Series> scores;                // by model
  std::vector<Series> trials;                // two for each model: learned rows, then held-out ones
  std::vector<std::vector<Series>> weights;  // by model

 private:
  void note(std::size_t model, double time, const Parameters& parameters) {
    std::vector<Series>& own = weights[model];
    const auto add = [&](std::size_t i, double value) {
      std::vector<Point>& values = own[i].values;
      const Point next{time, plottable(value)};
      const bool stays_level =
          values.size() > 1 && values.back().y == next.y && values[values.size() - 2].y == next.y;
      if (stays_level) values.pop_back();
      values.push_back(next);
    };
    const bool threshold = lesson_.models[model].wording == Wording::threshold;
    for (std::size_t i = 0; i < own.size(); ++i) {
      const auto& [index, at] = charted_[model][i];
      add(i, (at.is_bias && threshold ? -1 : 1) * parameters.real(index));
    }
  }

  const Lesson& lesson_;
  std::vector<std::vector<std::pair<std::size_t, Place>>> charted_;  // by model
};

Chart chart(const Voice& voice, const std::string& title, const std::string& quantity,
            const std::vector<Series>& all, std::int64_t epochs, bool counts,
            const char* time_key = "term.epoch") {
  std::vector<double> values = {0};
  for (const Series& series : all) {
    for (const Point& point : series.values) values.push_back(point.y);
  }
  Chart chart{{{}, title},
              {{0, static_cast<double>(epochs) * 1.03, true},
               Range::around(values, 0.08),
               {62, 32},
               {chart_width - 12, 212}}};
  chart.axes.y.whole = counts;
  chart.drawing.add(chart.axes.frame(voice.say(time_key), quantity));

  Overlay overlay;
  std::vector<LegendEntry> legend;
  for (const Series& series : all) {
    const std::size_t index = legend.size();
    const Pen pen = series.pen.value_or(
        Pen{series_hue(index), 2, Hue::none, static_cast<int>((index + index / series_hues) % 3)});
    Outline points;
    for (const Point& point : series.values) points.push_back(chart.axes.pixel(point.x, point.y));
    const bool dotted = points.size() == 1 || (counts && points.size() <= 30);
    for (std::size_t i = 0; dotted && i < points.size(); ++i)
      overlay.circles.push_back({points[i], 3, {Hue::none, 0, pen.stroke}});
    overlay.line(points, pen);
    legend.push_back(LegendEntry::line(series.name, pen));
  }
  overlay.text({chart_width / 2, 15}, fitted(title, 17, chart_width),
               {16, Anchor::middle, Hue::ink, true});
  chart.drawing.size = {chart_width,
                        draw_legend(overlay, legend, chart.axes.to.y + 54, chart_width)};
  chart.drawing.add(std::move(overlay));
  return chart;
}

/// Whether a perceptron's every update can be drawn, although its steps are many.
bool has_few_updates(const Lesson& lesson, const Result& result) {
  constexpr std::size_t most_cells = 20'000;
  return !result.loss && result.mistakes <= most_points &&
         static_cast<std::size_t>(result.epochs) * lesson.data.rows() * lesson.inputs.size() <=
             most_cells;
}

}  // namespace

Drawing Chart::until(double time, Hue cover) const {
  Drawing veiled = drawing;
  const double x = axes.pixel(time, 0).x;
  Overlay overlay;
  overlay.box({x, axes.from.y + 1}, {axes.to.x - 1, axes.to.y - 1}, {Hue::none, 0, cover});
  overlay.line({{x, axes.from.y}, {x, axes.to.y}}, {Hue::focus, 1.5});
  veiled.add(std::move(overlay));
  return veiled;
}

Curves curves(const Voice& voice, const std::vector<Result>& results) {
  const Language& say = voice.say;
  std::int64_t epochs = 1;
  for (const Result& result : results) epochs = std::max(epochs, result.epochs);
  // A curve of one dot shows nothing, and nor do weights that move but once.
  if (!voice.lesson.any(&Model::learns) || (epochs == 1 && voice.lesson.first_order.size() == 1))
    return {};
  View view;
  view.detail = epochs * static_cast<std::int64_t>(voice.lesson.first_order.size()) <= most_points
                    ? Detail::steps
                    : Detail::epochs;
  view.every = (epochs + most_points - 1) / most_points;
  History history(voice);
  play(voice.lesson, view, history);

  Curves all;
  std::vector<Series> mistakes;
  std::vector<Series> losses;
  std::vector<Series> trials;
  for (const Result& result : results) {
    (result.loss ? losses : mistakes).push_back(history.scores[result.model]);
    const Model& model = voice.lesson.models[result.model];
    if (!model.learns) continue;
    if (result.trial)
      trials.insert(trials.end(),
                    {history.trials[2 * result.model], history.trials[2 * result.model + 1]});
    std::vector<Series>& weights = history.weights[result.model];
    bool every_step = view.detail == Detail::steps;
    if (!every_step && has_few_updates(voice.lesson, result)) {
      History own(voice);
      play_alone(voice.lesson, result.model, own);
      weights = std::move(own.weights[result.model]);
      every_step = true;
    }
    const std::string title = weights.size() < model.parameter_count()
                                  ? say("figure.some_weights", voice.model(result.model),
                                        weights.size(), model.parameter_count())
                                  : say("figure.weights", voice.model(result.model));
    all.weights.emplace_back(result.model,
                             chart(voice, title, say("term.value"), weights, result.epochs, false,
                                   every_step ? "term.epoch" : "figure.epoch_ends"));
  }
  if (epochs == 1) return all;
  if (!trials.empty()) {
    const char* quantity =
        voice.lesson.data.labelled ? "figure.percent_wrong" : "figure.typical_error";
    all.learning.push_back(chart(voice, say("figure.trial"), say(quantity), trials, epochs, false));
  }
  if (!mistakes.empty())
    all.learning.push_back(
        chart(voice, say("figure.mistakes"), say("term.mistakes"), mistakes, epochs, true));
  if (!losses.empty())
    all.learning.push_back(
        chart(voice, say("figure.loss"), say("label.loss"), losses, epochs, false));
  return all;
}

}  // namespace perceptrace
