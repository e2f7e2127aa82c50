// Asks a model about many rows, and compares its answers with their targets.
#pragma once

#include "trace/events.hpp"

namespace perceptrace {

/// The parameters that a model answers with: their sums, over more than one step for a mean.
inline Mean kept_by(const Result& result) { return result.mean.value_or(Mean{result.parameters}); }

struct RowAnswers {
  Matrix cells;                      // labels or classes' numbers, if the lesson's targets are
  std::vector<std::size_t> missing;  // rows on which it overflowed. Their cells are 0.
};

RowAnswers answers_of(const Lesson& lesson, const Model& model, const Mean& kept, const Matrix& x);

Score score_of(const Lesson& lesson, const Model& model, const Mean& kept, const Dataset& data);

/// Nothing, unless the lesson holds rows out.
std::optional<Trial> trial_of(const Lesson& lesson, const Model& model, const Mean& kept);

}  // namespace perceptrace
