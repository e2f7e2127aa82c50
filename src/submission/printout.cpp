#include "submission/printout.hpp"

#include <algorithm>

#include "message/limits.hpp"
#include "message/message.hpp"
#include "table/drawn.hpp"
#include "table/read_sheet.hpp"

namespace perceptrace {
namespace {

/// Inside brackets, what could part two cells is swapped for a stand-in until the cutting is done.
constexpr std::string_view parters = ", ;=:";
constexpr std::string_view stand_ins = "\x01\x02\x03\x04\x05";

void swap_each(std::string& text, std::size_t from, std::size_t to, std::string_view these,
               std::string_view those) {
  for (std::size_t at = from; at < to; ++at) {
    if (const std::size_t which = these.find(text[at]); which != these.npos)
      text[at] = those[which];
  }
}

std::string restored(std::string_view cell) {
  std::string text(cell);
  swap_each(text, 0, text.size(), stand_ins, parters);
  return text;
}

void shield_brackets(std::string& line) {
  std::size_t open = 0;
  int depth = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') depth = 0;
    if ((line[at] == '(' || line[at] == '[') && depth++ == 0) open = at;
    if ((line[at] == ')' || line[at] == ']') && depth > 0 && --depth == 0)
      swap_each(line, open, at, parters, stand_ins);
  }
}

/// Where every quote of a line is a cell by itself, they are ditto marks and open nothing.
void shield_dittos(std::string& line) {
  const auto is_edge = [&](std::size_t at) {
    return at >= line.size() || std::string_view(",;\t |").find(line[at]) != std::string::npos;
  };
  for (std::size_t at = line.find('"'); at != std::string::npos; at = line.find('"', at + 1)) {
    if (!is_edge(at - 1) || !is_edge(at + 1)) return;
  }
  line = replaced(line, "\"", "〃");
}

Printout::Pieces pieces_of(std::string_view line) {
  constexpr std::size_t tab = 8;
  Printout::Pieces pieces;
  bool is_inside = false;
  for (std::size_t column = 0; !line.empty();) {
    const std::string_view character = take_character(line);
    const bool is_space = trimmed(character).empty();
    if (!is_space && !is_inside) pieces.push_back({"", column});
    is_inside = !is_space;
    column += character == "\t" ? tab - column % tab : std::max<std::size_t>(width(character), 1);
    if (is_space) continue;
    pieces.back().text += restored(character);
    pieces.back().to = column;
  }
  if (!pieces.empty() && pieces[0].text == "#") pieces.erase(pieces.begin());  // NumPy's header
  return pieces;
}

Words texts_of(const Printout::Pieces& pieces) {
  Words texts;
  for (const Printout::Piece& piece : pieces) texts.push_back(piece.text);
  return texts;
}

Words words_of_statement(std::string line) {
  if (line.starts_with('>')) line[0] = ' ';
  line = replaced(replaced(line, "\\frac{\\partial ", "∂"), "}{\\partial ", "/∂");
  for (const char* other : {">=", "<=", "==", "!="}) line = replaced(line, other, " ? ");
  for (const char* arrow : {"->", "=>", "→"}) line = replaced(line, arrow, " → ");
  for (const char* noise : {"**", "$", "`"}) line = replaced(line, noise, "");
  line = replaced(line, "+=", " + =");
  for (const char* sign : {":", "：", "＝", "≈", "="}) line = replaced(line, sign, " = ");
  for (const char* gap : {", ", "，", ";", "|", "〃", "\""}) line = replaced(line, gap, " ");
  for (std::size_t at = line.find(','); at != std::string::npos; at = line.find(',', at + 1)) {
    if (line[at + 1] < '0' || line[at + 1] > '9') line[at] = ' ';  // It is no decimal comma.
  }
  return texts_of(pieces_of(line));
}

/// A list of lists or of records, as Python or JSON has it, with each on a line.
std::string as_lines(std::string text) {
  if (text.starts_with("[[")) {
    for (const char* between : {"], [", "],["}) text = replaced(text, between, "]\n[");
    return replaced(replaced(text, "[[", "["), "]]", "]");
  }
  const std::size_t first = text.find_first_not_of("[ \n");
  if (first == std::string::npos || text[first] != '{') return text;
  text.erase(0, first);
  for (const char* noise : {"\n", "{", "\"", "'"}) text = replaced(text, noise, " ");
  return replaced(text, "}", "\n");
}

/// A program may print its header with commas, and its numbers with spaces.
void match_header_to_rows(Words& lines) {
  if (lines.size() < 2 || lines[1].find_first_of(",;\t|") != std::string::npos) return;
  const std::size_t columns = split(lines[0], ",").size();
  if (columns > 2 && pieces_of(lines[1]).size() == columns) lines[0] = replaced(lines[0], ",", " ");
}

}  // namespace

Printout read_printout(std::string_view text, const std::string& file, std::size_t most_lines) {
  if (text.starts_with("\uFEFF")) text.remove_prefix(3);
  std::string plain =
      as_lines(replaced(replaced(replaced(text, "\r\r\n", "\n"), "\r\n", "\n"), "\r", "\n"));
  for (const char* words : {"no update", "No update", "no change", "No change"})
    plain = replaced(plain, words, "unchanged");
  Printout printout;
  Words lines = split(replaced(replaced(plain, "（", "("), "）", ")"), "\n");
  std::size_t kept = 0;
  for (std::size_t filled = 0; kept < lines.size() && filled < most_lines; ++kept)
    filled += lines[kept].empty() ? 0 : 1;
  lines.resize(kept);
  for (std::string& line : lines) {
    if (line.size() > limits::submission_line_bytes)
      throw Error(message("place.line", file, &line - lines.data() + 1),
                  message("grade.long_line", limits::submission_line_bytes));
    shield_brackets(line);
    shield_dittos(line);
    if (line.find_first_of("=:") != std::string::npos || line.find("：") != std::string::npos ||
        line.find("≈") != std::string::npos || folded(line).find("epoch ") != std::string::npos)
      printout.statements.push_back(words_of_statement(line));
  }

  match_header_to_rows(lines);
  const Sheet sheet = read_sheet(joined(lines, "\n"), file);
  for (std::size_t row = 0; !sheet.drops_empty_cells() && row < sheet.rows(); ++row) {
    const Row cells = sheet.row(row);
    if (extent(cells) == 0) continue;
    Words& line = printout.lines.emplace_back();
    for (const Cell& cell : cells) line.push_back(restored(cell));
  }
  for (std::size_t i = 0; sheet.drops_empty_cells() && i < lines.size(); ++i) {
    if (trimmed(lines[i]).empty() || is_rule(lines[i])) continue;
    printout.lines.push_back(texts_of(printout.pieces.emplace_back(pieces_of(lines[i]))));
  }
  return printout;
}

}  // namespace perceptrace
