// What a model with given parameters answers, where no target is known.
#pragma once

#include "number/double_weights.hpp"
#include "trace/events.hpp"

namespace perceptrace {

/// A network's sums outgrew a double on this row, so it has no answer.
struct AnswerOverflow : DoubleOverflow {
  std::size_t row;
  explicit AnswerOverflow(std::size_t at) : row(at) {}
};

/// One row for each row of `x`, and one column for each output. They are labels if the lesson's
/// targets are.
Matrix answers(const Model& model, const Parameters& parameters, const Matrix& x,
               const Lesson& lesson);

}  // namespace perceptrace
