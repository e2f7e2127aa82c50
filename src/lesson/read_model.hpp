// Reads one entry of a lesson's `models`, by the kind that it names.
#pragma once

#include "lesson/keys.hpp"

namespace perceptrace {

/// The lesson's inputs, outputs, labels and epochs must have been read.
Model read_model(const Field& field, const Lesson& lesson, Random& random);

}  // namespace perceptrace
