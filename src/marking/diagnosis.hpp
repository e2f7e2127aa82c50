// Finds the misconceptions that would give a student's very table.
#pragma once

#include "marking/follower.hpp"

namespace perceptrace {

struct Diagnosis {
  /// Each would do by itself or, if `together`, they are needed at once.
  std::vector<const Misconception*> causes;
  bool together = false;
  /// The table as the first of them, or both, would have it. It has at most one fault: a slip.
  Judged judged;
};

/// `judged` is by the right method. Nothing where no cause, or pair of causes, explains the table.
std::optional<Diagnosis> diagnose(const Exercise& exercise, const Submission& submission,
                                  const Agreement& agrees, const Judged& judged);

/// Whether the student's weights ever leave their start.
bool ever_moves(const Judged& judged);

}  // namespace perceptrace
