// Writes rows of CSV in which text stays text when a spreadsheet opens it.
#pragma once

#include "format/document.hpp"

namespace perceptrace {

void append_csv(std::string& text, const Cells& row);
std::string as_csv(const Table& table);

}  // namespace perceptrace
