// Reads a second table just as a lesson's own rows were read, to test or to predict on.
#pragma once

#include <set>

#include "lesson/lesson.hpp"
#include "table/table.hpp"

namespace perceptrace {

struct NewRows {
  std::vector<std::size_t> rows;  // of the table, that were whole
  Matrix x;                       // before any scaling or features
  /// For each row, nothing where its target is blank or of a class that the run never saw.
  std::vector<std::optional<std::vector<Decimal>>> targets;
  LeftOut left_out;
  std::set<std::string> unseen;  // "sky=fog": text that no row of the run had
  std::vector<std::size_t> input_columns;
  std::vector<std::size_t> target_columns;  // none where the table has no targets
};

/// The table learns how the lesson's own table spelt its numbers.
NewRows read_new_rows(const Lesson& lesson, DataTable& table, bool skip_missing);

}  // namespace perceptrace
