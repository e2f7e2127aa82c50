// What is marked in an exercise, and what it is worth.
#pragma once

#include "exercise/exercise.hpp"

namespace perceptrace {

struct MarkingChoices {
  Words columns;  // to mark, where those are not all that the question asks for
  std::optional<int> places;
};

struct Scheme {
  explicit Scheme(const Exercise& exercise, const MarkingChoices& choices = {});

  std::vector<bool> marked;                      // by box
  int least_places;                              // to which a long number may be rounded
  std::vector<std::pair<Skill, double>> shares;  // of the marks, for each skill that has any
  Decimal out_of;

  using Line = std::vector<std::size_t>;
  /// The marked boxes of a skill in one step. They make one line or, where each quantity stands by
  /// itself, a line each.
  std::vector<Line> lines_of(Skill skill, const Exercise& exercise, std::size_t step) const;
  /// Whether the key has work on that line. A weight or a list's step that stays as it was has
  /// none.
  static bool is_wanted(const Line& line, const Exercise& exercise, std::size_t step);
  /// Of those, in all.
  std::size_t lines_calling_for(Skill skill, const Exercise& exercise) const;
  /// The least share of its skill that a misconception costs: a quarter for another book's
  /// convention, and else all, or half where there is no other skill.
  double cost_of(const Misconception& wrong) const {
    return wrong.gravity == Misconception::Gravity::convention ? 0.25 : shares.size() > 1 ? 1 : 0.5;
  }
  /// That share of `out_of`, to three or four digits. Only the whole comes to all of it.
  Decimal marks_for(double share) const;
};

}  // namespace perceptrace
