// Sets rows aside for a test, before anything is fitted to the others.
#pragma once

#include "lesson/lesson.hpp"
#include "lesson/table_rows.hpp"

namespace perceptrace {

/// Fills in the lesson's test rows, and takes them from its own where that is what `test` asks.
void hold_out(const Field& test, const Fields& data, const OpenTable& open, Random& random,
              Lesson& lesson);

}  // namespace perceptrace
