#include "table/sheet.hpp"

#include <algorithm>

#include "message/limits.hpp"
#include "message/text.hpp"

namespace perceptrace {

std::size_t extent(const Row& cells) {
  std::size_t length = cells.size();
  while (length > 0 && cells[length - 1].empty()) --length;
  return length;
}

std::size_t count_values(const Row& cells) {
  return static_cast<std::size_t>(
      std::count_if(cells.begin(), cells.end(), [](const Cell& cell) { return cell.is_value(); }));
}

void Sheet::add_cell(std::string_view cell) {
  const auto is_plain = [](char byte) { return byte > ' ' && byte < 0x7F; };
  if (!cell.empty() && !(is_plain(cell.front()) && is_plain(cell.back()))) cell = trimmed(cell);
  if (cell.empty() && drops_empty_cells()) return;
  const CellKind kind = kind_of(cell);
  if (kind == CellKind::word && cell.find('\n') != std::string_view::npos) note_line_breaks(cell);
  if (static_cast<std::size_t>(block_end_ - next_) < cell.size() + 3) add_block(cell.size() + 3);
  next_[0] = static_cast<char>(kind);
  next_[1] = static_cast<char>(std::min(cell.size(), long_cell));
  next_ = std::copy(cell.begin(), cell.end(), next_ + 2);
  if (cell.size() >= long_cell) *next_++ = '\0';
}

void Sheet::note_line_breaks(std::string_view cell) {
  const auto breaks = static_cast<std::size_t>(std::count(cell.begin(), cell.end(), '\n'));
  broken_rows_.insert(broken_rows_.end(), breaks, rows());
  if (!runaway_row_ && std::count(cell.begin(), cell.end(), '"') % 2 == 1) runaway_row_ = rows();
}

void Sheet::add_block(std::size_t needed) {
  const auto begun = static_cast<std::size_t>(next_ - row_start_);
  const std::size_t size =
      2 * (begun + needed) + (std::size_t{4096} << std::min<std::size_t>(blocks_.size(), 10));
  char* const block = blocks_.emplace_back(new char[size]).get();
  next_ = std::copy(row_start_, next_, block);
  row_start_ = block;
  block_end_ = block + size;
}

void Sheet::append(Sheet later) {
  for (const std::size_t row : later.broken_rows_) broken_rows_.push_back(rows() + row);
  rows_.insert(rows_.end(), later.rows_.begin(), later.rows_.end());
  std::move(later.blocks_.begin(), later.blocks_.end(), std::back_inserter(blocks_));
}

Cell Sheet::take_cell(const char*& at) {
  const std::size_t length = static_cast<unsigned char>(at[1]);
  const Cell cell(length < long_cell ? std::string_view(at + 2, length) : at + 2,
                  static_cast<CellKind>(at[0]));
  at += cell.size() + (length < long_cell ? 2 : 3);
  return cell;
}

void Sheet::read(std::size_t row, Row& cells) const {
  // Rows are mostly of one length, so the cells are written over in place.
  std::size_t count = 0;
  for (auto [at, end] = rows_[row]; at < end && count <= 2 * limits::columns; ++count) {
    if (count == cells.size()) cells.emplace_back();
    cells[count] = take_cell(at);
  }
  cells.resize(count);
}

Cell Sheet::cell(std::size_t row, std::size_t column) const {
  for (auto [at, end] = rows_[row]; at < end; --column) {
    const Cell found = take_cell(at);
    if (column == 0) return found;
  }
  return {};
}

Row Sheet::row(std::size_t row) const {
  Row cells;
  read(row, cells);
  return cells;
}

std::size_t Sheet::line(std::size_t row) const {
  const auto breaks =
      std::lower_bound(broken_rows_.begin(), broken_rows_.end(), row) - broken_rows_.begin();
  return 1 + row + static_cast<std::size_t>(breaks);
}

std::string_view Sheet::text_of(std::size_t row) const {
  return line(row) <= first_lines.size() ? first_lines[line(row) - 1] : std::string_view();
}

}  // namespace perceptrace
