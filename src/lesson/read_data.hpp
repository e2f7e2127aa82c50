// Reads a lesson's rows, wherever they come from, and settles its targets, test rows, scaling and
// features.
#pragma once

#include "lesson/table_rows.hpp"

namespace perceptrace {

/// Fills in the lesson's inputs, outputs, labels and data.
void read_data(const Fields& fields, const OpenTable& open, Random& random, Lesson& lesson);

/// Each row has its inputs, and then its targets.
Rows read_written_rows(const Field& list, const Words& input_names, const Words& output_names);

/// A row that learning visits, by the number that it had before any were held out.
std::size_t read_row_number(const Field& field, const Lesson& lesson);

}  // namespace perceptrace
