// A document, built once and presented by each format. All its text is plain, and never markup.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "format/drawing.hpp"

namespace perceptrace {

using Cells = std::vector<std::string>;

struct Heading {
  std::string text;
  int level = 2;  // 1 is the title
};

struct Paragraph {
  std::string text;
};

struct Bullets {
  Cells items;
};

/// Terms, each with a few lines about it.
struct Definitions {
  struct Line {
    std::string label;  // may be empty
    std::string text;
  };
  struct Entry {
    std::string term;
    std::vector<Line> lines;
  };
  std::vector<Entry> entries;
};

struct Table {
  Cells head;
  std::vector<Cells> rows;
  bool ends_in_prose = false;  // The last column holds sentences, which may wrap.
  bool to_fill_in = false;     // It is ruled, with room to write in its empty cells.
  std::size_t key_columns =
      1;  // These say which row is which, so each band of a wide table has them.
  std::size_t second_half = 0;  // the column before which a wide table is best cut
};

/// Lines that are shown just as they stand, such as a program.
struct Listing {
  Cells lines;
};

struct Figure {
  Drawing drawing;
  std::string caption;
  std::string file;  // Where it is kept beside the document, the way to it from there.
};

using Block = std::variant<Heading, Paragraph, Bullets, Definitions, Table, Listing, Figure>;
using Document = std::vector<Block>;

std::vector<std::size_t> column_widths(const Table& table);
/// Cuts a table too wide for that many characters into bands, each a list of columns.
std::vector<std::vector<std::size_t>> bands(const Table& table, std::size_t room);

inline void append(Document& document, const Document& more) {
  document.insert(document.end(), more.begin(), more.end());
}

}  // namespace perceptrace
