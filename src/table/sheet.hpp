// A table's cells as text, before anything is known of what they mean.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "table/cell.hpp"

namespace perceptrace {

struct Cell : std::string_view {
  Cell() = default;
  Cell(std::string_view text, CellKind kind) : std::string_view(text), kind(kind) {}

  bool is_value() const { return kind >= CellKind::truth; }
  bool is_word() const { return kind == CellKind::word || kind == CellKind::letter; }

  CellKind kind = CellKind::missing;
};
using Row = std::vector<Cell>;

/// The length of a row, without the empty cells at its end.
std::size_t extent(const Row& cells);
std::size_t count_values(const Row& cells);

class Sheet {
 public:
  /// Drops the spaces around the cell.
  void add_cell(std::string_view cell);
  /// Every line of the file ends a row, even an empty one.
  void end_row() { rows_.emplace_back(std::exchange(row_start_, next_), next_); }
  /// Takes over the rows of the sheet that follows this one.
  void append(Sheet later);

  std::size_t rows() const { return rows_.size(); }
  /// Replaces the contents of `cells`, so that a loop over the rows allocates nothing.
  void read(std::size_t row, Row& cells) const;
  Row row(std::size_t row) const;
  /// An empty cell where the row stops short.
  Cell cell(std::size_t row, std::size_t column) const;
  /// The line of the file on which a row starts, from 1.
  std::size_t line(std::size_t row) const;
  /// That line as it was written, if it is among the first.
  std::string_view text_of(std::size_t row) const;

  /// The first row with a cell that spans lines and holds a stray quote. Its own quote was never
  /// closed, and it has swallowed the rows up to the next one.
  const std::optional<std::size_t>& runaway_row() const { return runaway_row_; }

  /// Where runs of spaces part the cells, no cell is empty.
  bool drops_empty_cells() const { return separator == ' '; }
  char separator = ',';
  std::vector<std::string> first_lines;
  std::optional<std::size_t> header_line;  // where the file's format says which it is

 private:
  static constexpr std::size_t long_cell = 255;

  static Cell take_cell(const char*& at);
  void add_block(std::size_t needed);
  void note_line_breaks(std::string_view cell);

  /// For each cell, a byte for its kind, a byte for its length and its text. A length of
  /// `long_cell` means that a zero byte ends the text. No row is split between blocks.
  std::vector<std::unique_ptr<char[]>> blocks_;
  char* row_start_ = nullptr;
  char* next_ = nullptr;
  char* block_end_ = nullptr;
  std::vector<std::pair<const char*, const char*>> rows_;
  std::vector<std::size_t> broken_rows_;  // one entry for each line break inside a cell
  std::optional<std::size_t> runaway_row_;
};

}  // namespace perceptrace
