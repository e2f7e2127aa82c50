// What one cell of a table says, and what that shows about how its writer spells numbers.
#pragma once

#include <string_view>

#include "number/literal.hpp"

namespace perceptrace {

enum class CellKind {
  missing,  // empty, NA or ?
  word,
  letter,         // Y or N: a truth among its like, and else a word
  truth,          // TRUE, FALSE, yes or no
  whole,          // 12: the same under either decimal mark
  point,          // 1.5 or 1,200.5
  comma,          // 1,5
  grouped_comma,  // 1.200,5 or 1.200.000: a point is proved to part thousands
  maybe_point,    // 1.200
  maybe_comma,    // 1,200
};
constexpr std::size_t cell_kinds = 10;

CellKind kind_of(std::string_view cell);
bool is_percentage(std::string_view cell);
inline bool is_value(std::string_view cell) { return kind_of(cell) >= CellKind::truth; }

/// The number in a cell that is a value or a letter. The mark settles the two doubtful kinds.
/// 50% is 0.5.
Literal read_cell(std::string_view cell, char decimal_mark);

}  // namespace perceptrace
