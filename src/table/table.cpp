#include "table/table.hpp"

#include <algorithm>
#include <set>

#include "message/limits.hpp"
#include "message/text.hpp"

namespace perceptrace {

DataTable::DataTable(Sheet sheet, std::string file, Layout layout, Ragged ragged)
    : sheet_(std::move(sheet)),
      file_(std::move(file)),
      layout_(std::move(layout)),
      columns_(layout_.names.size()) {
  if (columns_.size() > limits::columns + 2 ||
      columns_.size() * sheet_.rows() > 2 * limits::cells) {
    throw Error(file_, message("table.too_large", limits::rows, limits::columns, limits::cells));
  }
  name_columns();
  if (!columns_.empty()) survey(ragged);
  if (rows_.empty()) throw Error(file_, message("table.no_rows"));
  if (ragged == Ragged::refuse) refuse_totals();
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    settle_what_it_holds(column);
    if (holds(column) == Holds::numbers) all_numbers_ += columns_[column].tally;
  }
  for (std::size_t column = 0; column < columns_.size(); ++column) spell_like(column, "");
}

DataTable DataTable::of(Sheet sheet, const std::string& file,
                        std::optional<std::size_t> header_line) {
  Layout layout = find_layout(sheet, file, {header_line});
  return {std::move(sheet), file, std::move(layout)};
}

void DataTable::name_columns() {
  std::set<std::string> taken;
  for (const std::string& written : layout_.names) {
    const std::string number = std::to_string(names_.size() + 1);
    std::string name =
        written.empty() ? "col" + number : shortened(written, limits::name_width - 20);
    while (!taken.insert(name).second) name += " (" + number + ")";
    names_.push_back(name);
  }
}

/// A line of several cells that follows straight on from the rows is one of them, however short.
bool DataTable::is_note(std::size_t row) const {
  const Row cells = sheet_.row(row);
  const Cell& last = cells[extent(cells) - 1];
  const bool is_comment = cells[0] == "#" || cells[0].starts_with("# ");
  const bool is_bracketed = cells[0].starts_with('[') && last.ends_with(']') && last.is_word();
  if (is_comment || (is_bracketed && sheet_.separator == ' ')) return true;
  if (count_values(cells) > 0) return false;
  const bool is_set_off = row > layout_.first_row && (extent(sheet_.row(row - 1)) == 0 ||
                                                      sheet_.line(row) > sheet_.line(row - 1) + 1);
  const bool is_one_phrase = extent(cells) == 1 || sheet_.separator == ' ';
  const bool is_short = cells.size() < columns_.size();
  const bool is_padded = extent(cells) == 1 && columns_.size() > 2;  // as a spreadsheet saves it
  return is_short ? is_one_phrase || is_set_off : is_padded && is_set_off;
}

std::size_t DataTable::end_of_data() {
  std::size_t end = sheet_.rows();
  for (; end > layout_.first_row; --end) {
    if (extent(sheet_.row(end - 1)) == 0) continue;
    if (!is_note(end - 1)) break;
    ++footer_rows_;
  }
  return end;
}

void DataTable::refuse_totals() const {
  const std::string label = folded(cell(rows() - 1, 0));
  if (rows() < 3 ||
      !has({"total", "totals", "grand total", "sum", "average", "mean", "合计", "总计"}, label))
    return;
  for (std::size_t row = 0; row + 1 < rows(); ++row) {
    if (folded(cell(row, 0)) == label) return;  // It is a class, or a value of an input.
  }
  fail(rows() - 1, 0, message("table.totals", shortened(cell(rows() - 1, 0))));
}

void DataTable::survey(Ragged ragged) {
  Row cells;
  const std::size_t end = end_of_data();
  for (std::size_t row = layout_.first_row; row < end; ++row) {
    sheet_.read(row, cells);
    while (ragged == Ragged::allow && cells.size() > columns_.size() && !cells.back().is_value())
      cells.pop_back();
    const std::size_t length = extent(cells);
    if (length == 0) continue;
    rows_.push_back(static_cast<std::uint32_t>(row));
    if (length > columns_.size()) {
      throw Error(message("place.cell", file_, sheet_.line(row), columns_.size() + 1),
                  message("table.long_row", length, columns_.size()));
    }
    if (cells.size() < columns_.size() && ragged == Ragged::refuse) {
      fail(rows() - 1, cells.size(), message("table.short_row", cells.size(), columns_.size()));
    }
    cells.resize(columns_.size());
    for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i].tally.add(cells[i]);
  }
}

void DataTable::settle_what_it_holds(std::size_t column) {
  Column& own = columns_[column];
  const std::size_t letters = own.tally[CellKind::letter];
  const bool letters_are_truths = letters > 9 * own.tally[CellKind::word];  // unlike N, S, E, W
  const std::size_t words = own.tally[CellKind::word] + (letters_are_truths ? 0 : letters);
  const std::size_t values = rows() - words - own.tally[CellKind::missing];
  // A few words among numbers are typos. They must not make it a column of text, to be ignored.
  own.holds = values + words == 0  ? Holds::nothing
              : 3 * values < words ? Holds::text
                                   : Holds::numbers;
  const std::size_t truths = own.tally[CellKind::truth] + letters;
  own.takes_truths = truths == 0 || truths == values || holds_only_truths(column);
}

bool DataTable::holds_only_truths(std::size_t column) const {
  for (std::size_t row = 0; row < rows(); ++row) {
    const Cell found = cell(row, column);
    if (found.kind <= CellKind::truth) continue;
    const Literal number = read_cell(found, found.kind == CellKind::comma ? ',' : '.');
    if (number.value != 0 && number.value != 1) return false;
  }
  return true;
}

void DataTable::spell_like(std::size_t column, std::string_view example) {
  Column& own = columns_[column];
  own.spelling = Spelling(own.tally, all_numbers_, sheet_.separator, example);
}

std::optional<std::size_t> DataTable::find(std::string_view name) const {
  auto found = std::find(names_.begin(), names_.end(), name);
  if (found == names_.end()) {
    const std::string wanted = folded(trimmed(name));
    found = std::find_if(names_.begin(), names_.end(),
                         [&](const std::string& known) { return folded(known) == wanted; });
  }
  if (found != names_.end()) return found - names_.begin();
  const Decimal number = read_literal(name).value;
  if (number.places() > 0 || number < 1 || number > names_.size()) return std::nullopt;
  return static_cast<std::size_t>(number.units()) - 1;
}

void DataTable::read(std::size_t row, Row& cells) const {
  sheet_.read(rows_[row], cells);
  cells.resize(columns_.size());
}

Decimal DataTable::unusual_number(std::size_t row, std::size_t column, const Cell& cell) const {
  const Spelling& own = spelling(column);
  if (own.doubts(cell.kind)) {
    fail(row, column,
         cell.kind < CellKind::maybe_point
             ? message("table.mixed_marks", shortened(cell))
             : message("table.doubtful", shortened(cell), read_cell(cell, '.').value.str(),
                       read_cell(cell, ',').value.str()));
  }
  Literal literal = read_cell(cell, own.decimal_mark());
  if (literal.status == Literal::Status::too_long)
    fail(row, column, message("field.too_long", shortened(cell), max_digits));
  if (!literal || is_stray_word(column, cell))
    fail(row, column, message("table.not_a_number", shortened(cell)));
  // Among percentages, 0.5 is a half, but 50 has lost its sign.
  if (own.in_percent() == true && !is_percentage(cell) && abs(literal.value) >= 1)
    fail(row, column, message("table.no_percent_sign", shortened(cell)));
  if (own.in_percent() == false && is_percentage(cell))
    fail(row, column, message("table.new_percent_sign", shortened(cell)));
  return std::move(literal.value);
}

Message DataTable::place(std::size_t row, std::size_t column) const {
  const std::string name =
      layout_.names[column].empty() ? "" : " (" + shortened(names_[column]) + ")";
  return message("place.cell", file_, line(row), std::to_string(column + 1) + name);
}

}  // namespace perceptrace
