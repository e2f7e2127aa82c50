#include "lesson/sheet.hpp"

#include <algorithm>
#include <map>

#include "lesson/cell.hpp"
#include "lesson/limits.hpp"
#include "message/message.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

void unify_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t at = kept; at < text.size(); ++at) {
    if (text[at] == '\r' && (text[at + 1] == '\n' || text.compare(at, 3, "\r\r\n") == 0)) continue;
    text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
}

/// The separator that Excel's first line "sep=;" names, or 0. The line is left empty.
char take_declared_separator(std::string& text) {
  const std::size_t start = text.starts_with('"') ? 1 : 0;
  if (text.size() < start + 6 || folded(text.substr(start, 4)) != "sep=") return 0;
  const char separator = text[start + 4];
  if (separator == '\n') return 0;
  text.erase(0, text.find('\n'));
  return separator;
}

Sheet split_with(std::string& text, char separator, const Splitter& splitter, bool& closed) {
  Sheet sheet;
  sheet.separator = separator;
  if (separator == ' ') std::replace(text.begin(), text.end(), '\t', ' ');
  closed = splitter(text, separator, sheet);
  return sheet;
}

/// How much the first lines look like a table when they are cut at some separator.
struct Trial {
  char separator;
  std::size_t values = 0;    // cells that hold a number
  std::size_t agreeing = 0;  // rows of the commonest length
};

Trial try_separator(std::string sample, char separator, const Splitter& splitter) {
  bool closed = true;
  const Sheet sheet = split_with(sample, separator, splitter, closed);
  Trial trial{separator};
  std::map<std::size_t, std::size_t> lengths;
  for (std::size_t row = 0; row < sheet.rows(); ++row) {
    const Row cells = sheet.row(row);
    if (cells.size() < 2) continue;
    trial.agreeing = std::max(trial.agreeing, ++lengths[cells.size()]);
    trial.values += static_cast<std::size_t>(std::count_if(cells.begin(), cells.end(), is_value));
  }
  return trial;
}

/// The wrong separator leaves numbers stuck together, or makes the rows ragged.
char find_separator(std::string_view text, const Splitter& splitter) {
  constexpr std::size_t sample_bytes = 1U << 20U;
  std::size_t end = 0;
  for (int line = 0; line < 50 && end < std::min(text.size(), sample_bytes); ++line) {
    end = std::min(text.find('\n', text.find_first_not_of('\n', end)), text.size());
  }
  const std::string sample(text.substr(0, std::min(end, sample_bytes)));
  std::vector<Trial> trials;
  std::size_t most_values = 0;
  for (const char separator : {'\t', ';', ',', '|', ' '}) {
    trials.push_back(try_separator(sample, separator, splitter));
    most_values = std::max(most_values, trials.back().values);
  }
  const bool only_spaces_find_values = std::all_of(
      trials.begin(), trials.end() - 1, [](const Trial& trial) { return trial.values == 0; });
  Trial best{','};
  for (const Trial& trial : trials) {
    // Where only spaces cut out any numbers, they may be those in a name, such as "Room 12".
    const bool numbers_prove_nothing =
        most_values == 0 ||
        (trial.values == 0 && only_spaces_find_values && trial.agreeing > trials.back().agreeing);
    const bool plausible =
        numbers_prove_nothing ? trial.separator != ' ' : 2 * trial.values > most_values;
    if (plausible && trial.agreeing > best.agreeing) best = trial;
  }
  return best.separator;
}

}  // namespace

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

void refuse_spreadsheet(std::string_view start, const std::string& file) {
  if (start.starts_with("PK\x03\x04") || start.starts_with("\xD0\xCF\x11\xE0"))
    throw Error(file, message("table.spreadsheet"));
}

Sheet split_sheet(std::string text, const std::string& file, const Splitter& splitter) {
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
  unify_line_ends(text);
  constexpr std::size_t lines_for_a_heading = 100;
  std::size_t lines = 0;
  for (std::size_t at = 0; (at = text.find('\n', at)) != std::string::npos; ++at) ++lines;
  if (lines > limits::rows + lines_for_a_heading) {
    throw Error(file, message("table.too_large", limits::rows, limits::columns, limits::cells));
  }
  // A Chinese keyboard types a wide comma. It parts the cells where no ordinary mark could.
  const std::string_view start = std::string_view(text).substr(0, 4096);
  if (start.find("，") != std::string::npos && start.find_first_of(",;\t|") == std::string::npos &&
      4 * split(start, "，").size() > 3 * split(start, "\n").size())
    text = replaced(text, "，", ",");
  const char declared = take_declared_separator(text);
  bool closed = true;
  Sheet sheet =
      split_with(text, declared != 0 ? declared : find_separator(text, splitter), splitter, closed);
  if (!closed || sheet.runaway_row()) {
    sheet.end_row();
    throw Error(
        message("place.line", file, sheet.line(sheet.runaway_row().value_or(sheet.rows() - 1))),
        message("table.open_quote"));
  }
  return sheet;
}

}  // namespace perceptrace
