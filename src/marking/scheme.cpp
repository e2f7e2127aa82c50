#include "marking/scheme.hpp"

#include "submission/vocabulary.hpp"

namespace perceptrace {

Scheme::Scheme(const Exercise& exercise, const MarkingChoices& choices)
    : least_places(choices.places.value_or(exercise.is_exact ? 2 : sheet_places - 1)),
      out_of(exercise.question.out_of) {
  for (const Box& box : exercise.boxes) marked.push_back(exercise.asks_for(box));
  if (!choices.columns.empty()) marked = Vocabulary(exercise).boxes_named(choices.columns);

  std::map<Skill, double> weights;
  for (std::size_t box = 0; box < marked.size(); ++box) {
    const Skill skill = exercise.boxes[box].skill;
    const double weight = exercise.question.weights.at(static_cast<std::size_t>(skill));
    if (marked[box] && weight > 0) weights[skill] = weight;
  }
  if (weights.empty()) throw Error("--skills", message("grade.no_skill"));
  double total = 0;
  for (const auto& [skill, weight] : weights) total += weight;
  for (const auto& [skill, weight] : weights) shares.emplace_back(skill, weight / total);
}

Decimal Scheme::marks_for(double share) const {
  constexpr double noise = 1e-9;
  if (share > 1 - noise) return out_of;
  const int places = out_of >= 100 ? 1 : out_of >= 1 ? 2 : 4;
  const Decimal marks = (Decimal::shortest(share) * out_of).rounded(places);
  return std::min(marks, out_of - Decimal::power_of_ten(-places)).trimmed();
}

std::vector<Scheme::Line> Scheme::lines_of(Skill skill, const Exercise& exercise,
                                           std::size_t step) const {
  const bool is_final = exercise.question.ask == Ask::final;
  const bool by_box =
      exercise.is_long() || is_final || exercise.examined().method().trigger == no_slot;
  std::vector<Line> lines;
  if (is_final && step + 1 < exercise.steps.size()) return lines;
  for (std::size_t box = 0; box < marked.size(); ++box) {
    if (exercise.boxes[box].skill != skill || !marked[box]) continue;
    if (lines.empty() || by_box) lines.emplace_back();
    lines.back().push_back(box);
  }
  return lines;
}

bool Scheme::is_wanted(const Line& line, const Exercise& exercise, std::size_t step) {
  const Box& first = exercise.boxes[line[0]];
  if (first.holds == Box::Holds::updates) return exercise.steps[step].updated;
  return !first.is_parameter() || std::any_of(line.begin(), line.end(), [&](std::size_t box) {
    return exercise.changes(step, box);
  });
}

std::size_t Scheme::lines_calling_for(Skill skill, const Exercise& exercise) const {
  std::size_t count = 0;
  for (std::size_t step = 0; step < exercise.steps.size(); ++step) {
    for (const Line& line : lines_of(skill, exercise, step))
      count += is_wanted(line, exercise, step) ? 1 : 0;
  }
  return count;
}

}  // namespace perceptrace
