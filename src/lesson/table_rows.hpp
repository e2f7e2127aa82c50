// Takes a lesson's rows from a table: which columns, which rows and which class fires.
#pragma once

#include <functional>

#include "lesson/generators.hpp"
#include "lesson/keys.hpp"
#include "lesson/lesson.hpp"
#include "table/table.hpp"

namespace perceptrace {

/// Gives the cells of the table that a lesson names. Whoever has the files supplies it.
using OpenTable = std::function<Sheet(const std::string& file, const std::string& encoding)>;

/// `data` is the lesson's member of that name. Fills in the lesson's inputs and outputs, and what
/// its data says about the table and the classes.
Rows table_rows(const Fields& fields, const Fields& data, const OpenTable& open, Targets targets,
                Lesson& lesson);

/// Each column once.
std::vector<std::size_t> columns_of(const std::vector<Source>& sources);
bool is_same_class(std::string_view cell, std::string_view name);
inline Decimal input_in(const DataTable& table, std::size_t row, const Cell& cell,
                        const Source& source) {
  if (!source.value) return table.number(row, source.column, cell);
  return is_same_class(cell, *source.value) ? 1 : 0;
}

/// Whether the row has an empty cell in these columns. That is an Error unless it may be skipped.
bool lacks_a_value(const DataTable& table, std::size_t row, const Row& cells,
                   const std::vector<std::size_t>& columns, bool may_skip);

}  // namespace perceptrace
