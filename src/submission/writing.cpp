#include "submission/writing.hpp"

#include <utility>

namespace perceptrace {
namespace {

using Lines = std::vector<WrittenStep>;

bool any_line(const Lines& lines, const auto& test) {
  return std::any_of(lines.begin(), lines.end(), test);
}

/// Those that lack what the others have, and a first or last one that changes nothing on "row 0".
void mark_asides(Lines& lines, const Exercise& exercise) {
  const auto is_about_a_step = [&](const WrittenStep& line) {
    return line.tells_row() || line.has_working(exercise);
  };
  const bool some_are = any_line(lines, is_about_a_step);
  std::vector<Decimal> weights = exercise.start;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    WrittenStep& line = lines[i];
    const bool is_idle =
        !line.moves(weights) && !line.has_working(exercise) && !has_any(line.givens);
    line.is_aside |= some_are && !is_about_a_step(line) && !(exercise.is_long() && line.step > 0U);
    line.is_aside |= is_idle && line.row == 0U && (i == 0 || i + 1 == lines.size());
    line.is_aside |=
        is_idle && i == 0 && !line.row && lines.size() > 1 && lines.size() != exercise.steps.size();
  }
}

}  // namespace

bool WrittenStep::moves(std::vector<Decimal>& weights) const {
  bool has_moved = false;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const std::optional<Decimal>& answer = answers[answers.size() - weights.size() + i];
    if (answer) has_moved |= std::exchange(weights[i], *answer) != *answer;
  }
  return has_moved;
}

void keep_to_steps(Writing& writing, const Exercise& exercise) {
  Lines& lines = writing.lines;
  mark_asides(lines, exercise);
  const bool has_steps = any_line(lines, [](const WrittenStep& line) { return !line.is_aside; });
  Lines kept;
  for (WrittenStep& line : lines) {
    for (std::size_t box = 0; box < line.answers.size(); ++box) {
      if (!line.answers[box]) continue;
      writing.has_column[box] = true;
      // An epoch's summary has the weights after its last step. For a batch, it alone may have
      // them.
      if (!line.is_aside || !has_steps || kept.empty()) continue;
      std::optional<Decimal>& last = kept.back().answers[box];
      if (!last || exercise.examined().in_batches || exercise.question.ask >= Ask::final)
        last = line.answers[box];
    }
    if (!line.is_aside || !has_steps) kept.push_back(std::move(line));
  }
  lines = std::move(kept);
  // Lines to spare, as a blank list of updates has.
  while (!lines.empty() && !has_any(lines.back().answers) && !lines.back().tells_row())
    lines.pop_back();

  for (const auto label : {&WrittenStep::epoch, &WrittenStep::row, &WrittenStep::step}) {
    if (!any_line(lines, [&](const WrittenStep& line) { return line.*label == 0U; })) continue;
    for (WrittenStep& line : lines) {
      if (line.*label) ++*(line.*label);
    }
  }
}

}  // namespace perceptrace
