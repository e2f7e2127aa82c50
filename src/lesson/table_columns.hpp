// Chooses the columns of a table that a lesson learns from.
#pragma once

#include "json/field.hpp"
#include "lesson/lesson.hpp"
#include "table/table.hpp"

namespace perceptrace {

/// `data` is the lesson's member of that name. Fills in the lesson's inputs and outputs, and
/// returns where they come from and which columns are left out.
TableUse choose_columns(const Fields& fields, const Fields& data, const DataTable& table,
                        Lesson& lesson);

}  // namespace perceptrace
