#include "figure/subject.hpp"

#include "figure/rows_figure.hpp"
#include "figure/rows_figure_parts.hpp"
#include "trace/runner.hpp"

namespace perceptrace {
namespace {

/// Ends the run at the step that it is looking for, or when it has looked long enough.
class Finder final : public Sink {
 public:
  struct Done : std::exception {};
  explicit Finder(std::function<bool(const Step&)> is_it) : is_it_(std::move(is_it)) {}

  void step(const Step& step) override {
    if (is_it_(step)) found = step;
    if (found || --patience_ == 0) throw Done();
  }

  std::optional<Step> found;

 private:
  std::function<bool(const Step&)> is_it_;
  int patience_ = 100'000;
};

class Follower final : public Sink {
 public:
  explicit Follower(const Model& model) : path{{{}, model.start}}, model_(model) {}
  void step(const Step& step) override {
    note({{step.at.epoch, step.at.row}, step.parameters_after(model_)});
  }
  void epoch(const EpochEnd& end) override { note({{end.epoch}, end.parameters}); }

  std::vector<Stage> path;

 private:
  void note(Stage stage) {
    if (stage.parameters != path.back().parameters) path.push_back(std::move(stage));
  }
  const Model& model_;
};

}  // namespace

std::vector<const Result*> Subject::results() const {
  std::vector<const Result*> chosen;
  for (const Result& result : outcome.results) {
    if (!wish.model || wish.model == result.model) chosen.push_back(&result);
  }
  return chosen;
}

Point Subject::row(std::size_t row) const {
  const Matrix& x = lesson().data.x;
  return {rows_figure::cell(x, row, 0), x.columns() > 1 ? rows_figure::cell(x, row, 1) : 1};
}

std::vector<std::size_t> Subject::rows() const { return rows_figure::drawn_rows(lesson().data); }

Outline Subject::row_points() const {
  Outline points;
  for (const std::size_t each : rows()) points.push_back(row(each));
  return points;
}

std::optional<Step> Subject::step(std::size_t model,
                                  const std::function<bool(const Step&)>& suits) const {
  Finder finder([&](const Step& step) {
    const std::optional<When>& named = wish.step;
    return suits(step) && (!named || (step.at.epoch == named->epoch &&
                                      step.at.row == named->row.value_or(step.at.row)));
  });
  try {
    play_alone(lesson(), model, finder);
  } catch (const Finder::Done&) {
    return finder.found;
  }
  return std::nullopt;
}

std::vector<Stage> Subject::path(const Result& result) const {
  constexpr std::int64_t most_steps = 2000;
  View view;
  view.model = result.model;
  if (result.epochs * static_cast<std::int64_t>(lesson().first_order.size()) > most_steps)
    view.detail = Detail::epochs;
  view.every = 1 + result.epochs / most_steps;
  Follower follower(model(result));
  play(lesson(), view, follower);
  return follower.path;
}

Board Subject::plane_around(const Outline& values, double spare) const {
  const Cells names = rows_figure::axis_names(voice);
  return Board::square_around(values, spare, names[0],
                              names.size() > 1 ? names[1] : voice.say("figure.constant_input"));
}

void Subject::mark_rows(Board& board, const std::function<std::string(std::size_t)>& label,
                        const std::function<Point(std::size_t)>& place) const {
  const std::vector<std::size_t> drawn = rows();
  for (const std::size_t each : drawn) {
    board.marker(place ? place(each) : row(each), rows_figure::marker_of(lesson().data, each),
                 rows_figure::marker_radius(drawn.size()),
                 label && drawn.size() <= named_rows ? label(each) : "");
  }
  for (LegendEntry& entry : class_entries(voice)) board.key(std::move(entry));
}

}  // namespace perceptrace
