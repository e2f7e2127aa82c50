// Finds the table in a sheet. The data is the longest tail of rows whose columns are consistent,
// and the header is the row above it. A row as wide as the table is never dropped on a guess.
#pragma once

#include <functional>
#include <optional>

#include "table/sheet.hpp"

namespace perceptrace {

struct Layout {
  std::size_t title_rows = 0;  // not counting empty ones
  bool has_header = false;
  std::vector<std::string> names;  // one for each column; empty where the header gives none
  std::size_t first_row = 0;       // of the data
};

/// What is known of the header before the sheet is looked at.
struct HeaderHints {
  /// The line that the user named, or 0 for no header.
  std::optional<std::size_t> line;
  /// How many cells of a row are headings that this kind of table usually has. A roster or a step
  /// table has some, and takes no other row for its header unasked.
  std::function<std::size_t(std::size_t row)> usual_headings;
};

/// Throws a Doubt where the sheet can be read in more than one way.
Layout find_layout(const Sheet& sheet, const std::string& file, const HeaderHints& hints = {});

/// The line that --header names: a number from 1, or 0 for "none". Nothing for any other word.
std::optional<std::size_t> read_header_line(std::string_view word);

}  // namespace perceptrace
