// A document, built once and presented by each format. All its text is plain, and never markup.
#pragma once

#include <string>
#include <variant>
#include <vector>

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
};

using Block = std::variant<Heading, Paragraph, Bullets, Definitions, Table>;
using Document = std::vector<Block>;

inline void append(Document& document, const Document& more) {
  document.insert(document.end(), more.begin(), more.end());
}

}  // namespace perceptrace
