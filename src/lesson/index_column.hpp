// Tells a column that only numbers the rows from one that measures something.
#pragma once

#include "lesson/table.hpp"

namespace perceptrace {

bool is_index(const DataTable& table, std::size_t column);

}  // namespace perceptrace
