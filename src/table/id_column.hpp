// Tells a column that only numbers the rows from one that measures something. Only a name makes a
// column an id. Its values can clear it, or raise a doubt.
#pragma once

#include "table/table.hpp"

namespace perceptrace {

enum class IsId { no, perhaps, yes };

IsId is_id(const DataTable& table, std::size_t column);

/// What a heading says by itself: yes for "StudentID" or "sl.no", and perhaps for "userid".
IsId names_an_id(std::string_view heading);

}  // namespace perceptrace
