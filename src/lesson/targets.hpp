// Settles what a lesson's targets are: labels, the numbers of classes, or just numbers.
#pragma once

#include "lesson/keys.hpp"
#include "lesson/lesson.hpp"

namespace perceptrace {

/// The narrowest need among the lesson's models.
Targets wanted_targets(const Fields& fields);

/// Fills in the lesson's labels, and its data's targets and classes.
void settle_targets(const Fields& fields, const Matrix& written, Targets wanted, Lesson& lesson);

/// Fails, at the first row to blame, unless every target is a label or a class.
void require_labels(const Fields& fields, const Lesson& lesson);

}  // namespace perceptrace
