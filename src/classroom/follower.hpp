// Walks down a table, working out each cell from the student's own earlier ones.
#pragma once

#include "classroom/agreement.hpp"

namespace perceptrace {

enum class Credit { right, follows, wrong, blank };

/// One line of the table, judged.
struct Followed {
  std::vector<Credit> credits;  // by cell
  Line before;                  // the student's own weights
  Line after;
  /// Whether it has no error, although the student's own weights get this row wrong.
  bool dodges_update = false;
};

std::vector<Followed> follow(const Exercise& exercise, const Submission& submission,
                             const Agreement& agrees);

}  // namespace perceptrace
