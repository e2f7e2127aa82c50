// What is marked in an exercise, and what it is worth.
#pragma once

#include "exercise/exercise.hpp"

namespace perceptrace {

/// Of its skill: what it costs to follow another book's convention.
constexpr double cost_of_a_convention = 0.25;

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

  /// The marked boxes of a skill in one step. They make one line or, where each quantity stands by
  /// itself, a line each.
  std::vector<std::vector<std::size_t>> lines_of(Skill skill, const Exercise& exercise,
                                                 std::size_t step) const;
  /// In the key. Of the lines for updates, only those that change the weights.
  std::size_t lines_calling_for(Skill skill, const Exercise& exercise) const;
  /// That share of `out_of`, to three digits. Only the whole comes to all of it.
  Decimal marks_for(double share) const;
};

}  // namespace perceptrace
