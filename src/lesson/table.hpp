// A sheet understood: named columns, what each holds, and its cells as exact numbers.
#pragma once

#include <array>
#include <optional>

#include "lesson/cell.hpp"
#include "lesson/layout.hpp"
#include "message/message.hpp"

namespace perceptrace {

/// Whether a row may stop short, or go on with a note in words. One in a student's table may.
enum class Ragged { refuse, allow };

class DataTable {
 public:
  enum class Holds { numbers, text, index, nothing };

  DataTable(Sheet sheet, std::string file, Ragged ragged = Ragged::refuse);

  const std::string& file() const { return file_; }
  const Layout& layout() const { return layout_; }
  /// All different. A column that the file does not name is col1, col2 and so on.
  const std::vector<std::string>& names() const { return names_; }
  Holds holds(std::size_t column) const { return columns_[column].holds; }
  /// By name, in any letter case, or else by number from 1.
  std::optional<std::size_t> find(std::string_view name) const;

  std::size_t rows() const { return rows_.size(); }
  /// Gives one cell for each column.
  void read(std::size_t row, Row& cells) const;
  Cell cell(std::size_t row, std::size_t column) const { return sheet_.cell(rows_[row], column); }
  /// Whether any cell of the column is empty, NA or the like.
  bool has_gaps(std::size_t column) const {
    return columns_[column].tally[static_cast<std::size_t>(CellKind::missing)] > 0;
  }
  /// The number in a cell. Throws an Error that names the place if it holds none, or a doubtful
  /// one.
  Decimal number(std::size_t row, std::size_t column, const Cell& cell) const {
    const Column& own = columns_[column];
    Decimal value;
    if (cell.kind == own.doubtful || !read_plain(cell, own.decimal_mark, value))
      value = unusual_number(row, column, cell);
    return value;
  }

  std::size_t line(std::size_t row) const { return sheet_.line(rows_[row]); }
  [[noreturn]] void fail(std::size_t row, std::size_t column, const Message& problem) const;

 private:
  using Tally = std::array<std::size_t, cell_kinds>;
  struct Column {
    Tally tally{};
    Holds holds = Holds::nothing;
    char decimal_mark = '.';
    bool takes_truths = true;  // Beside other numbers than 0 and 1, a yes or a no is a stray word.
    std::optional<CellKind> doubtful;  // the kind of cell that this column cannot settle
  };

  void survey(Ragged ragged);
  Decimal unusual_number(std::size_t row, std::size_t column, const Cell& cell) const;
  void name_columns();
  bool holds_only_truths(std::size_t column) const;
  void settle_decimal_mark(Column& column, const Tally& file) const;

  Sheet sheet_;
  std::string file_;
  Layout layout_;
  std::vector<std::string> names_;
  std::vector<Column> columns_;
  std::vector<std::uint32_t> rows_;  // of the sheet that hold data
};

}  // namespace perceptrace
