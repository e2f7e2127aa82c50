// A sheet understood: named columns, what each holds, and its cells as exact numbers.
#pragma once

#include <optional>

#include "message/message.hpp"
#include "table/layout.hpp"
#include "table/spelling.hpp"

namespace perceptrace {

/// Whether a row may stop short, or go on with a note in words. One in a student's table may.
enum class Ragged { refuse, allow };

class DataTable {
 public:
  enum class Holds { numbers, text, nothing };

  DataTable(Sheet sheet, std::string file, Layout layout, Ragged ragged = Ragged::refuse);
  /// Finds the layout too, with the header on `header_line` if that is given.
  static DataTable of(Sheet sheet, const std::string& file,
                      std::optional<std::size_t> header_line = {});

  const std::string& file() const { return file_; }
  const Layout& layout() const { return layout_; }
  /// Short lines of words under the table, such as "(4 rows)".
  std::size_t footer_rows() const { return footer_rows_; }
  /// All different. A column that the file does not name is col1, col2 and so on.
  const std::vector<std::string>& names() const { return names_; }
  Holds holds(std::size_t column) const { return columns_[column].holds; }
  /// By name, in any letter case, or else by number from 1.
  std::optional<std::size_t> find(std::string_view name) const;

  const Spelling& spelling(std::size_t column) const { return columns_[column].spelling; }
  /// Has a column read its numbers as another table did, whose Spelling gave this example.
  void spell_like(std::size_t column, std::string_view example);

  std::size_t rows() const { return rows_.size(); }
  /// Gives one cell for each column.
  void read(std::size_t row, Row& cells) const;
  Cell cell(std::size_t row, std::size_t column) const { return sheet_.cell(rows_[row], column); }
  /// Whether any cell of the column is empty, NA or the like.
  bool has_gaps(std::size_t column) const { return columns_[column].tally[CellKind::missing] > 0; }
  /// The number in a cell. Throws an Error that names the place if it holds none, or a doubtful
  /// one.
  Decimal number(std::size_t row, std::size_t column, const Cell& cell) const {
    const Spelling& own = spelling(column);
    Decimal value;
    if (own.doubts(cell.kind) || own.in_percent().value_or(false) ||
        !read_plain(cell, own.decimal_mark(), value))
      value = unusual_number(row, column, cell);
    return value;
  }
  /// Whether the cell is a word where its column wants a number.
  bool is_stray_word(std::size_t column, const Cell& cell) const {
    return cell.kind == CellKind::word ||
           (cell.kind <= CellKind::truth && !columns_[column].takes_truths);
  }

  std::size_t line(std::size_t row) const { return sheet_.line(rows_[row]); }
  Message place(std::size_t row, std::size_t column) const;
  [[noreturn]] void fail(std::size_t row, std::size_t column, const Message& problem) const {
    throw Error(place(row, column), problem);
  }

 private:
  struct Column {
    Tally tally;
    Holds holds = Holds::nothing;
    Spelling spelling;
    bool takes_truths = true;  // Beside other numbers than 0 and 1, a yes or a no is a stray word.
  };

  void name_columns();
  bool is_note(std::size_t row) const;
  std::size_t end_of_data();
  void refuse_totals() const;
  void survey(Ragged ragged);
  void settle_what_it_holds(std::size_t column);
  bool holds_only_truths(std::size_t column) const;
  Decimal unusual_number(std::size_t row, std::size_t column, const Cell& cell) const;

  Sheet sheet_;
  std::string file_;
  Layout layout_;
  std::size_t footer_rows_ = 0;
  std::vector<std::string> names_;
  std::vector<Column> columns_;
  Tally all_numbers_;
  std::vector<std::uint32_t> rows_;  // of the sheet that hold data
};

}  // namespace perceptrace
