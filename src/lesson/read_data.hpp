// Reads a lesson's rows, wherever they come from, and settles its labels and scaling.
#pragma once

#include "lesson/table_rows.hpp"

namespace perceptrace {

/// Fills in the lesson's inputs, outputs, labels and data.
void read_data(const Fields& fields, const OpenTable& open, Random& random, Lesson& lesson);

/// Fails, at the first row to blame, unless every target is a label.
void require_labels(const Fields& fields, const Lesson& lesson);

}  // namespace perceptrace
