// Cuts text into cells, as RFC 4180 describes. Every table passes through here, on every system.
#pragma once

#include "table/sheet.hpp"

namespace perceptrace {

/// Adds the rows of the text to the sheet, cut at the sheet's separator. Lines end in "\n".
/// Spaces may stand around a quoted cell, and a quote that ends no cell is part of it.
/// Returns false if a quote is never closed.
bool split_cells(std::string_view text, Sheet& sheet);

}  // namespace perceptrace
