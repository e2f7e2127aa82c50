// A student's work, from a step table or a JSON trace, lined up with the exercise's steps.
#pragma once

#include "classroom/exercise.hpp"
#include "table/sheet.hpp"
#include "trace/trace_reader.hpp"

namespace perceptrace {

struct Submission {
  /// For each step of the exercise, its cells. One that is blank, missing or no number is empty.
  std::vector<std::vector<std::optional<Decimal>>> steps;
  /// Whether its z column holds the sum without the bias, as books with a threshold write it.
  bool lists_sums = false;
  std::vector<std::size_t> absent_columns;  // as cells
};

Submission read_submission(Sheet sheet, const std::string& file, const Exercise& exercise);
Submission read_submission(TraceReader& trace, const Exercise& exercise);

}  // namespace perceptrace
