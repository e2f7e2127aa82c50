// Cuts what a student typed, saved or printed into cells. A vector stays in one.
#pragma once

#include "message/text.hpp"

namespace perceptrace {

struct Printout {
  /// A piece of a line, and the columns of text that it covers.
  struct Piece {
    std::string text;
    std::size_t from = 0;
    std::size_t to = 0;
  };
  using Pieces = std::vector<Piece>;

  std::vector<Words> lines;  // that are not empty, as cells
  /// Where only spaces part the cells: the same lines, with the place of each cell.
  std::vector<Pieces> pieces;
  /// The lines that have "name = value" or "name: value", as words. Each = is a word by itself.
  std::vector<Words> statements;
};

/// The text is UTF-8. Lines past `most_lines` are left unread.
Printout read_printout(std::string_view text, const std::string& file, std::size_t most_lines);

}  // namespace perceptrace
