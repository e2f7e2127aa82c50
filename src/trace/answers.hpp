// What a model with given parameters answers, where no target is known.
#pragma once

#include "trace/events.hpp"

namespace perceptrace {

/// One row for each row of `x`, and one column for each output. They are labels if the lesson's
/// targets are.
Matrix answers(const Model& model, const Parameters& parameters, const Matrix& x,
               const Lesson& lesson);

}  // namespace perceptrace
