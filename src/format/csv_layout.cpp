#include "format/csv_layout.hpp"

#include "message/text.hpp"
#include "table/cell.hpp"

namespace perceptrace {
namespace {

/// A spreadsheet would take this cell for a formula, and run it.
bool looks_like_a_formula(std::string_view cell) {
  cell = trimmed(cell);
  return cell.size() > 1 && cell.find_first_of("=+-@") == 0 && !is_value(cell);
}

}  // namespace

void append_csv(std::string& text, const Cells& row) {
  for (const std::string& written : row) {
    if (&written != row.data()) text += ',';
    if (written.find_first_not_of("0123456789.", written.starts_with('-') ? 1 : 0) ==
        std::string::npos) {
      text += written;
      continue;
    }
    const std::string cell = (looks_like_a_formula(written) ? "'" : "") + printable(written);
    const bool needs_quotes = cell.find_first_of("\",;") != std::string::npos;
    text += needs_quotes ? "\"" + replaced(cell, "\"", "\"\"") + "\"" : cell;
  }
  text += '\n';
}

std::string as_csv(const Table& table) {
  std::string text;
  append_csv(text, table.head);
  for (const Cells& row : table.rows) append_csv(text, row);
  return text;
}

}  // namespace perceptrace
