// Finds the table in a sheet: what is title, which row is the header and where the data starts.
#pragma once

#include <optional>

#include "lesson/sheet.hpp"

namespace perceptrace {

struct Layout {
  std::size_t title_rows = 0;  // not counting empty ones
  bool has_header = false;
  std::vector<std::string> names;  // one for each column; empty where the header gives none
  std::size_t first_row = 0;       // of the data
};

Layout find_layout(const Sheet& sheet);

/// The length of a row, without the empty cells at its end.
std::size_t extent(const Row& cells);

}  // namespace perceptrace
