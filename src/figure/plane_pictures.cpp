// Pictures of a neuron in the plane of its inputs: its weights as an arrow, an update, and its line
// as it moves or as other settings leave it.
#include <cmath>

#include "figure/rows_figure.hpp"
#include "figure/rows_figure_parts.hpp"
#include "figure/subject.hpp"

namespace perceptrace {
namespace {

using namespace rows_figure;

constexpr Pen weight_pen{series_hue(2), 3.5};
constexpr Pen change_pen{Hue::focus, 3.5};
constexpr Pen guide_pen{Hue::faint, 1.5, Hue::none, 2};

double furthest(const Outline& points) {
  double most = 0;
  for (const Point& point : points) most = std::max(most, length(point));
  return most;
}

/// Weights may be of any size beside the rows. 1, 2 or 5 times a power of 10 brings them to the
/// rows' own.
double arrow_scale(const Outline& arrows, const Outline& rows) {
  const double ratio = furthest(rows) / furthest(arrows);
  if (!std::isfinite(ratio) || (ratio > 0.4 && ratio < 5) || ratio == 0) return 1;
  const double power = std::pow(10, std::floor(std::log10(ratio)));
  return power * (ratio >= 5 * power ? 5 : ratio >= 2 * power ? 2 : 1);
}

void explain_scale(const Voice& voice, Board& board, double scale) {
  if (scale != 1) board.key({voice.say("figure.arrow_scale", voice.rounded(scale))});
}

/// The point of the line that is nearest to `from`.
Point foot_of(const Line& line, Point from) {
  const Point w = normal_of(line);
  return from - (dot(w, from) + plottable(line.bias.estimate())) / dot(w, w) * w;
}

Drawing arrow_panel(const Subject& subject, const Result& result) {
  const Voice& voice = subject.voice;
  const Line line = line_of(result.parameters);
  const Point w = normal_of(line);
  const Point foot = foot_of(line, {});
  Outline points = subject.row_points();
  const double scale = arrow_scale({w}, points);
  points.insert(points.end(), {Point(), foot, foot + scale * w});
  Board board = subject.plane_around(points, 0.22);

  board.shade(line);
  board.arrow(foot, foot + scale * w, weight_pen, "w = " + subject.brief(w));
  const Point side = board.span() / 30 / length(w) * w;
  board.curve({foot + side, foot + side + turned(side), foot + turned(side)}, {Hue::ink, 1.2});
  if (line.bias.sign() != 0) {
    board.curve({{}, foot}, {Hue::focus, 2.5, Hue::none, 1});
  }
  subject.mark_rows(board, [&](std::size_t row) {
    return "z = " + shown(line.z(subject.lesson().data.x.row(row)).significant(4));
  });
  board.line(line, now_pen);
  for (std::size_t row = 0; subject.rows().size() <= named_rows && row < subject.rows().size();
       ++row)
    board.curve({subject.row(row), foot_of(line, subject.row(row))}, guide_pen);
  board.key(LegendEntry::patch(voice.say("figure.fires"), Hue::fire_tint));
  if (line.bias.sign() != 0)
    board.key(LegendEntry::line(voice.say("figure.offset", voice.rounded(length(foot), 2)),
                                {Hue::focus, 2.5, Hue::none, 1}));
  explain_scale(voice, board, scale);
  return board.finish(voice.model(result.model), voice.boundary(line, Wording::bias));
}

/// "+ x", or "− 0.1×x"
std::string added(const Voice& voice, double times) {
  const std::string size = voice.rounded(std::abs(times));
  return (times < 0 ? "− " : "+ ") + (size == "1" ? "" : size + "×") + "x";
}

Panels update_panels(const Subject& subject, const Step& step) {
  const Voice& voice = subject.voice;
  const Line before = line_of(step.working.parameters_before());
  const Line after = line_of(step.working.parameters_after());
  const Point from = normal_of(before);
  const Point to = normal_of(after);
  const Point x = subject.row(step.at.row);
  Outline points = subject.row_points();
  const double scale = arrow_scale({from, to}, points);
  points.insert(points.end(), {Point(), scale * from, scale * to});

  Panels panels;
  for (const bool is_after : {false, true}) {
    const Line& line = is_after ? after : before;
    Board board = subject.plane_around(points, 0.25);
    board.shade(line);
    if (is_after) {
      board.arrow({}, scale * to, weight_pen, voice.say("figure.new_w", subject.brief(to)));
      board.arrow(scale * from, scale * to, change_pen,
                  added(voice, dot(to - from, x) / dot(x, x)));
      board.arrow({}, scale * from, {Hue::faint, 2}, voice.say("figure.old_w"));
      board.line(before, before_pen);
    } else {
      board.arrow({}, scale * from, weight_pen, "w = " + subject.brief(from));
      board.arrow({}, x, {Hue::focus, 1.5, Hue::none, 1});
    }
    board.dot(x, 13, focus_pen, "x = " + subject.brief(x));
    board.line(line, now_pen);
    subject.mark_rows(board);
    board.key(LegendEntry::patch(voice.say("figure.fires"), Hue::fire_tint));
    if (is_after) board.key(LegendEntry::line(voice.say("figure.old_line"), before_pen));
    explain_scale(voice, board, scale);
    const std::string where = voice.name_of({step.at.epoch, step.at.row});
    panels.push_back(
        board.finish(is_after ? voice.say("figure.after_update") : where,
                     voice.say("figure.row_z",
                               line.z(subject.lesson().data.x.row(step.at.row)).significant(4))));
  }
  return panels;
}

/// Whether they give every point the same answer.
bool are_alike(const Line& a, const Line& b) {
  return a.weights[0] * b.weights[1] == a.weights[1] * b.weights[0] &&
         dot(a.weights, b.weights) > 0 &&
         a.bias * dot(b.weights, b.weights) == b.bias * dot(a.weights, b.weights);
}

Pen series_pen(std::size_t index) {
  return {series_hue(index + 2), 2.5, Hue::none,
          static_cast<int>((index + index / series_hues) % 3)};
}

Drawing lines_panel(const Subject& subject, const Result& result) {
  constexpr std::size_t most_lines = 4;
  const Voice& voice = subject.voice;
  Board board =
      subject.plane_around(subject.row_points(), subject.rows().size() <= named_rows ? 0.8 : 0.2);
  std::vector<Stage> stages = subject.path(result);
  if (result.last) stages.push_back({{result.epochs + 1}, result.parameters});
  std::vector<std::pair<Line, When>> lines;
  for (const auto& [when, parameters] : stages) {
    const Line line = line_of(parameters);
    if (line.is_flat() || half_plane(line, board.axes()).edges.empty()) continue;
    // A line that comes back is drawn once.
    if (lines.size() < 50)
      std::erase_if(lines, [&](const auto& earlier) { return are_alike(earlier.first, line); });
    lines.emplace_back(line, when);
  }
  subject.mark_rows(board);
  const std::size_t count = std::min(lines.size(), most_lines);
  if (count > 0) {
    board.shade(lines.back().first);
    board.key(LegendEntry::patch(voice.say("figure.last_fires"), Hue::fire_tint));
  }
  for (std::size_t i = 0; i < count; ++i) {
    const auto& [line, when] = lines[count == 1 ? 0 : i * (lines.size() - 1) / (count - 1)];
    const Pen pen = i + 1 == count ? now_pen : series_pen(i);
    const std::string name = voice.say(when.epoch == 0 ? "figure.start" : "figure.kept");
    board.line(line, pen, shown(i + 1));
    board.key(LegendEntry::line(
        voice.say("error.at", i + 1,
                  when.epoch == 0 || when.epoch > result.epochs ? name : voice.name_of(when)),
        pen));
  }
  return board.finish(voice.model(result.model),
                      voice.say(count < lines.size() ? "figure.some_lines" : "figure.all_lines"));
}

struct Rerun {
  std::string name;
  const Lesson* lesson;
  const Result* result;
};

std::vector<Rerun> reruns_of(const Subject& subject) {
  std::vector<Rerun> all;
  const auto add = [&](const std::string& name, const Lesson& lesson,
                       const std::vector<Result>& results) {
    const std::size_t first = all.size();
    for (const Result& result : results) {
      const Model& model = lesson.models[result.model];
      const bool is_wanted = subject.wish.model
                                 ? model.name == subject.lesson().models[*subject.wish.model].name
                                 : model.learns || !lesson.any(&Model::learns);
      if (is_wanted && model.has_weights()) all.push_back({name, &lesson, &result});
    }
    for (std::size_t i = first; all.size() > first + 1 && i < all.size(); ++i)
      all[i].name = subject.voice.say(
          "error.at", subject.voice.name(lesson.models[all[i].result->model].name), name);
  };
  add(subject.voice.say("figure.as_written"), subject.lesson(), subject.outcome.results);
  for (const Comparison& each : subject.outcome.comparisons)
    add(subject.voice.name(each.variant->name), each.variant->lesson, each.results);
  return all;
}

/// Runs that end on the same line share a pen.
Drawing lines_together(const Subject& subject, const std::vector<Rerun>& reruns) {
  Board board =
      subject.plane_around(subject.row_points(), subject.rows().size() <= named_rows ? 0.5 : 0.15);
  subject.mark_rows(board);
  std::vector<Line> lines;
  std::multimap<std::size_t, LegendEntry> legend;
  for (const Rerun& rerun : reruns) {
    const Line line = line_of(rerun.result->parameters);
    const auto twin = std::find_if(lines.begin(), lines.end(),
                                   [&](const Line& other) { return are_alike(line, other); });
    const auto index = static_cast<std::size_t>(twin - lines.begin());
    if (twin == lines.end())
      board.line(lines.emplace_back(line), series_pen(index), shown(index + 1));
    if (index + 1 == lines.size()) board.show_side(line, series_pen(index).stroke);
    const bool is_seen = !line.is_flat() && !half_plane(line, board.axes()).edges.empty();
    legend.emplace(index,
                   is_seen ? LegendEntry::line(subject.voice.say("error.at", index + 1, rerun.name),
                                               series_pen(index))
                           : LegendEntry{subject.voice.say("figure.no_line_in_view", rerun.name)});
  }
  for (const auto& [index, entry] : legend) board.key(entry);
  return board.finish(subject.voice.say("figure.final_lines"), subject.voice.say("figure.sides"));
}

/// A panel for each single neuron that passes the test.
Panels for_each_line(const Subject& subject, bool (*suits)(const Model&, const Result&),
                     Drawing (*panel)(const Subject&, const Result&)) {
  Panels panels;
  for (const Result* result : subject.results()) {
    const Model& model = subject.model(*result);
    if (subject.has_plane() && model.is_line() && !model.has_veto && suits(model, *result))
      panels.push_back(panel(subject, *result));
  }
  return panels;
}

}  // namespace

Panels draw_arrow(const Subject& subject) {
  const auto has_direction = [](const Model&, const Result& result) {
    const Line line = line_of(result.parameters);
    return dot(normal_of(line), normal_of(line)) > 0;
  };
  return for_each_line(subject, has_direction, arrow_panel);
}

Panels draw_lines(const Subject& subject) {
  return for_each_line(
      subject, [](const Model& model, const Result&) { return model.learns; }, lines_panel);
}

Panels draw_update(const Subject& subject) {
  for (const Result* result : subject.results()) {
    const Model& model = subject.model(*result);
    if (!subject.has_plane() || !model.is_line() || !model.learns) continue;
    const std::optional<Step> step = subject.step(result->model, [&](const Step& each) {
      const Line before = line_of(each.working.parameters_before());
      return !before.is_flat() && line_of(each.parameters_after(model)).weights != before.weights;
    });
    if (step) return update_panels(subject, *step);
  }
  return {};
}

Panels draw_compare(const Subject& subject) {
  if (subject.outcome.comparisons.empty()) return {};
  const std::vector<Rerun> reruns = reruns_of(subject);
  const auto shares_the_plane = [&](const Rerun& rerun) {
    const Model& model = rerun.lesson->models[rerun.result->model];
    return model.is_line() && !model.has_veto &&
           rerun.lesson->data.checksum() == subject.lesson().data.checksum();
  };
  if (subject.has_plane() && std::all_of(reruns.begin(), reruns.end(), shares_the_plane))
    return {lines_together(subject, reruns)};
  Panels panels;
  for (const auto& [name, lesson, result] : reruns) {
    const Voice voice(*lesson, subject.voice.say);
    Scene scene = scene_of(*result);
    scene.title = name;
    panels.push_back(RowsFigure(voice).draw(scene));
  }
  return panels;
}

}  // namespace perceptrace
