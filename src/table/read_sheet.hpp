// From a table's text to its cells: finds how it is written, and has it cut up.
#pragma once

#include "table/sheet.hpp"

namespace perceptrace {

/// Throws an Error if a file starts as .xlsx, .ods and .xls files do.
void refuse_spreadsheet(std::string_view start, const std::string& file);

/// The text is UTF-8.
Sheet read_sheet(std::string text, const std::string& file);

}  // namespace perceptrace
