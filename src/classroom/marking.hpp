// Marks a submission, with follow-through credit, and names the cause of what went wrong.
#pragma once

#include "classroom/agreement.hpp"

namespace perceptrace {

struct Scheme {
  std::vector<bool> marked;  // by cell
  int least_places = usual_least_places;

  std::size_t most_points(const Exercise& exercise) const {
    return exercise.steps.size() *
           static_cast<std::size_t>(std::count(marked.begin(), marked.end(), true));
  }
};

struct Marks {
  struct Fault {
    std::size_t step;
    std::size_t cell;
    std::optional<Decimal> written;
    Decimal right;
  };

  std::size_t score = 0;
  std::size_t followed = 0;  // points that were earned only by follow-through
  std::size_t blank = 0;
  std::size_t zero_lines = 0;           // that count as left blank
  std::optional<std::size_t> shortcut;  // the step from which follow-through is withheld
  std::optional<Fault> first_error;
  std::vector<std::string> causes;
};

Marks mark(const Exercise& exercise, const Submission& submission, const Scheme& scheme);

}  // namespace perceptrace
