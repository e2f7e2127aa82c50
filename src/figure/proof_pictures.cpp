// Pictures of the two answers to "can a line separate these rows?": the margin, or the rows that
// clash.
#include <cmath>

#include "figure/rows_figure_parts.hpp"
#include "figure/subject.hpp"

namespace perceptrace {
namespace {

using namespace rows_figure;

constexpr Pen margin_arrow{Hue::focus, 3};
constexpr Pen radius_arrow{series_hue(2), 3};

std::optional<Proof> proof_of(const Subject& subject) {
  const Dataset& data = subject.lesson().data;
  if (data.classes.empty() || data.x.columns() > 2 || subject.lesson().features)
    return std::nullopt;
  if (subject.outcome.proof) return subject.outcome.proof;
  return is_quick_to_prove(data) ? std::optional(prove(data)) : std::nullopt;
}

/// With one input, the constant 1 is the second axis, and the line goes through the origin.
Line in_the_plane(const Line& line) {
  return line.weights.size() == 2 ? line : Line{{line.weights[0], line.bias}, 0};
}

/// Among many rows there is no room beside an arrow, so its label goes in the legend.
void measure(const Subject& subject, Board& board, Point from, Point to, Pen pen,
             std::string_view key) {
  const std::string label = subject.voice.say(key, subject.voice.rounded(length(to - from), 2));
  const bool is_crowded = subject.lesson().data.rows() > named_rows;
  board.arrow(from, to, pen, is_crowded ? "" : label);
  if (is_crowded) board.key(LegendEntry::line(label, pen));
}

/// A band as wide as the nearest row allows.
void draw_band(const Subject& subject, const Line& line, Board& board, std::string_view key) {
  const Point w = normal_of(line);
  const auto z = [&](Point at) { return dot(w, at) + line.bias.estimate(); };
  Point nearest = subject.row(0);
  for (std::size_t row = 0; row < subject.lesson().data.rows(); ++row) {
    if (std::abs(z(subject.row(row))) < std::abs(z(nearest))) nearest = subject.row(row);
  }
  const Decimal room = Decimal::shortest(std::abs(z(nearest)));
  board.shade(line);
  board.line(line, now_pen);
  for (const int side : {-1, 1}) board.line({line.weights, line.bias + room * side}, margin_pen);
  measure(subject, board, nearest - z(nearest) / dot(w, w) * w, nearest, margin_arrow, key);
}

Drawing models_margin(const Subject& subject, const Result& result) {
  const Line line = line_of(result.parameters);
  Board board = subject.plane_around(subject.row_points(), 0.25);
  draw_band(subject, line, board, "figure.margin");
  subject.mark_rows(board);
  board.key(LegendEntry::patch(subject.voice.say("figure.fires"), Hue::fire_tint));
  return board.finish(subject.voice.model(result.model),
                      subject.voice.boundary(line, Wording::bias));
}

/// A proof's line is the widest with the constant input as an axis, which the plane lacks. Between
/// the directions that separate, the gap has one peak, so turning a little at a time finds it.
Line widest_in_the_plane(const Subject& subject, const Line& start) {
  const Dataset& data = subject.lesson().data;
  const auto sides = [&](double angle) {
    std::pair ends(-HUGE_VAL, HUGE_VAL);  // of the resting rows, and of the firing ones
    for (std::size_t row = 0; row < data.rows(); ++row) {
      const double level = dot({std::cos(angle), std::sin(angle)}, subject.row(row));
      if (data.classes[row] > 0) ends.second = std::min(ends.second, level);
      if (data.classes[row] <= 0) ends.first = std::max(ends.first, level);
    }
    return ends;
  };
  const auto gap = [&](double angle) { return sides(angle).second - sides(angle).first; };
  double angle = std::atan2(normal_of(start).y, normal_of(start).x);
  if (!std::isfinite(gap(angle)) || gap(angle) <= 0) return start;
  for (int halvings = 0; halvings < 40; ++halvings) {
    for (const double turn : {std::ldexp(1, -halvings), -std::ldexp(1, -halvings)}) {
      while (gap(angle + turn) > gap(angle)) angle += turn;
    }
  }
  return {{Decimal::shortest(std::cos(angle)), Decimal::shortest(std::sin(angle))},
          Decimal::shortest(-(sides(angle).first + sides(angle).second) / 2)};
}

/// The theorem's own γ and R need an axis for the constant input, so only one input leaves room.
Drawing widest_margin(const Subject& subject, const Separation& proof) {
  const Voice& voice = subject.voice;
  const bool is_whole = proof.line.weights.size() == 1;
  Point furthest;
  for (std::size_t row = 0; row < subject.lesson().data.rows(); ++row) {
    if (length(subject.row(row)) > length(furthest)) furthest = subject.row(row);
  }
  const double radius = length(furthest);
  Outline points = subject.row_points();
  points.emplace_back();
  Board board = subject.plane_around(points, 0.3);
  draw_band(subject, is_whole ? in_the_plane(proof.line) : widest_in_the_plane(subject, proof.line),
            board, is_whole ? "figure.gamma" : "figure.margin");
  board.circle({}, radius, {radius_arrow.stroke, 1.5, Hue::none, 1});
  measure(subject, board, {}, furthest, radius_arrow, is_whole ? "figure.r" : "figure.radius");
  subject.mark_rows(board, [&](std::size_t row) { return subject.row_name(row); });
  if (!is_whole)
    board.key(
        {voice.say("figure.in_three", proof.margin.significant(3), proof.radius.significant(3))});
  return board.finish(voice.say("figure.widest"));
}

}  // namespace

Panels draw_margin(const Subject& subject) {
  for (const Result* result :
       subject.wish.model ? subject.results() : std::vector<const Result*>()) {
    if (subject.has_plane() && subject.model(*result).is_line() &&
        length(normal_of(line_of(result->parameters))) > 0)
      return {models_margin(subject, *result)};
  }
  const std::optional<Proof> proof = proof_of(subject);
  const auto* separation = proof ? std::get_if<Separation>(&*proof) : nullptr;
  if (separation == nullptr || in_the_plane(separation->line).is_flat()) return {};
  return {widest_margin(subject, *separation)};
}

Panels draw_proof(const Subject& subject) {
  const std::optional<Proof> proof = proof_of(subject);
  const auto* clash = proof ? std::get_if<Contradiction>(&*proof) : nullptr;
  if (clash == nullptr) return {};
  const Voice& voice = subject.voice;
  const Dataset& data = subject.lesson().data;
  Outline points = subject.row_points();
  for (const auto& [row, times] : clash->rows) points.push_back(subject.row(row));
  Board board = subject.plane_around(points, data.rows() <= named_rows ? 0.35 : 0.12);

  Point mixture;
  for (const std::size_t side : {1U, 0U}) {
    Outline corners;
    for (const auto& [row, times] : clash->rows) {
      if (data.class_of(row) != side) continue;
      corners.push_back(subject.row(row));
      board.marker(corners.back(), side, marker_radius(subject.rows().size()));
      board.dot(corners.back(), marker_radius(subject.rows().size()) + 5, {Hue::ink, 1.5},
                subject.row_name(row));
      if (side == 1) mixture = mixture + ratio(times, clash->count, 12).estimate() * corners.back();
    }
    if (corners.size() > 2) corners.push_back(corners[0]);
    board.curve(corners, {side == 1 ? Hue::fire : Hue::rest, 2.5, Hue::none, side == 1 ? 0 : 1});
  }
  subject.mark_rows(board);
  board.dot(mixture, 4, {Hue::none, 0, Hue::wrong}, subject.brief(mixture));
  board.key(LegendEntry::ring(voice.say("figure.both_sides"), {Hue::none, 0, Hue::wrong}));
  return {board.finish(voice.say("heading.no_line"), voice.say("figure.between"))};
}

}  // namespace perceptrace
