// How a table became rows, so that a run can say so and `predict` can do the same.
#pragma once

#include <cstdint>
#include <optional>

#include "message/text.hpp"

namespace perceptrace {

/// Where an input comes from: a column's numbers, or 1 where its text is `value` and else 0.
struct Source {
  std::size_t column = 0;
  std::optional<std::string> value;
};

struct LeftOut {
  // Columns, by what they hold.
  Words numbers;
  Words text;
  Words ids;
  Words empty;
  std::string with_text;  // what --inputs would be, to use the text whose values repeat

  std::size_t title_rows = 0;
  std::size_t footer_rows = 0;
  std::size_t other_class_rows = 0;
  std::size_t incomplete_rows = 0;
};

/// Where a row in use stands. Both count from 1, and both count the rows that were left out.
struct RowPlace {
  std::uint32_t row;
  std::uint32_t line;
};

struct TableUse {
  Words columns;
  bool has_header = false;
  Words spellings;  // a number as each column would write it
  std::vector<Source> inputs;
  std::vector<std::size_t> outputs;
  bool against_rest = false;  // whether several classes rest
  Words resting_classes;
  Words classes;    // as the table spells them, whatever the lesson calls them
  Words giveaways;  // columns among the inputs that just restate the target
  Words unseen;     // "sky=fog": text that only held-out rows have
  LeftOut left_out;
  std::vector<RowPlace> places;
};

}  // namespace perceptrace
