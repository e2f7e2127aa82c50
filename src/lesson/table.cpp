#include "lesson/table.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "lesson/index_column.hpp"
#include "lesson/limits.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

template <class Tally>
std::size_t count(const Tally& tally, CellKind kind) {
  return tally[static_cast<std::size_t>(kind)];
}

}  // namespace

DataTable::DataTable(Sheet sheet, std::string file, Ragged ragged)
    : sheet_(std::move(sheet)),
      file_(std::move(file)),
      layout_(find_layout(sheet_)),
      columns_(layout_.names.size()) {
  if (columns_.size() > limits::columns + 2 ||
      columns_.size() * sheet_.rows() > 2 * limits::cells) {
    throw Error(file_, message("table.too_large", limits::rows, limits::columns, limits::cells));
  }
  name_columns();
  if (!columns_.empty()) survey(ragged);
  if (rows_.empty()) throw Error(file_, message("table.no_rows"));

  Tally whole_file{};
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    Column& column = columns_[i];
    const std::size_t words = count(column.tally, CellKind::word);
    const std::size_t values = rows() - words - count(column.tally, CellKind::missing);
    // A few words among numbers are typos. They must not make it a column of text, to be ignored.
    column.holds = values + words == 0  ? Holds::nothing
                   : 3 * values < words ? Holds::text
                                        : Holds::numbers;
    if (column.holds != Holds::nothing && is_index(*this, i)) column.holds = Holds::index;
    const std::size_t truths = count(column.tally, CellKind::truth);
    column.takes_truths = truths == 0 || truths == values || holds_only_truths(i);
    if (column.holds != Holds::numbers) continue;
    std::transform(whole_file.begin(), whole_file.end(), column.tally.begin(), whole_file.begin(),
                   std::plus());
  }
  for (Column& column : columns_) settle_decimal_mark(column, whole_file);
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

void DataTable::survey(Ragged ragged) {
  Row cells;
  for (std::size_t row = layout_.first_row; row < sheet_.rows(); ++row) {
    sheet_.read(row, cells);
    while (ragged == Ragged::allow && cells.size() > columns_.size() && !is_value(cells.back()))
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
    for (std::size_t i = 0; i < columns_.size(); ++i)
      ++columns_[i].tally[static_cast<std::size_t>(cells[i].kind)];
  }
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

/// A column's own cells say which mark it uses. Where they do not, the rest of the file may.
void DataTable::settle_decimal_mark(Column& column, const Tally& file) const {
  const auto commas = [](const Tally& tally) {
    return count(tally, CellKind::comma) + count(tally, CellKind::grouped_comma);
  };
  const auto points = [](const Tally& tally) { return count(tally, CellKind::point); };
  const Tally& own = column.tally;
  if (commas(own) > 0 && points(own) > 0) {
    column.decimal_mark = commas(own) > points(own) ? ',' : '.';
    column.doubtful = commas(own) > points(own) ? CellKind::point : CellKind::comma;
    return;
  }
  const Tally& witness = commas(own) + points(own) > 0 ? own : file;
  if (commas(witness) > 0 && points(witness) == 0) {
    column.decimal_mark = ',';
    if (count(file, CellKind::grouped_comma) == 0 && count(own, CellKind::maybe_point) > 0)
      column.doubtful = CellKind::maybe_point;
  } else if ((commas(witness) > 0 || points(witness) == 0) &&
             count(own, CellKind::maybe_comma) > 0) {
    column.doubtful = CellKind::maybe_comma;
  } else if (sheet_.separator == ';' && points(witness) == 0) {
    column.doubtful = CellKind::maybe_point;  // Semicolons go with points between thousands.
  }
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
  const Column& own = columns_[column];
  if (cell.kind == own.doubtful) {
    const bool mixed = own.doubtful == CellKind::point || own.doubtful == CellKind::comma;
    fail(row, column,
         mixed ? message("table.mixed_marks", shortened(cell))
               : message("table.doubtful", shortened(cell), read_cell(cell, '.').value.str(),
                         read_cell(cell, ',').value.str()));
  }
  Literal literal = read_cell(cell, own.decimal_mark);
  if (literal.status == Literal::Status::too_long)
    fail(row, column, message("field.too_long", shortened(cell), max_digits));
  if (!literal || (cell.kind == CellKind::truth && !own.takes_truths))
    fail(row, column, message("table.not_a_number", shortened(cell)));
  return std::move(literal.value);
}

void DataTable::fail(std::size_t row, std::size_t column, const Message& problem) const {
  const std::string name =
      layout_.names[column].empty() ? "" : " (" + shortened(names_[column]) + ")";
  throw Error(message("place.cell", file_, line(row), std::to_string(column + 1) + name), problem);
}

}  // namespace perceptrace
