#include "table/layout.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "message/doubt.hpp"
#include "message/limits.hpp"
#include "message/text.hpp"
#include "table/drawn.hpp"

namespace perceptrace {
namespace {

constexpr std::size_t sampled_rows = 100;

/// One of the first rows that are not empty.
struct Sampled {
  std::size_t index;  // in the sheet
  Row cells;
  // What it has in the columns of numbers:
  std::size_t values = 0;
  std::size_t words = 0;
};

/// The first rows, what they show about the columns, and which of them is the header.
class Sample {
 public:
  Sample(const Sheet& sheet, const std::string& file) : sheet_(sheet), file_(file) {
    for (std::size_t index = 0; index < sheet.rows() && rows_.size() < sampled_rows; ++index) {
      if (Row cells = cells_of(index); extent(cells) > 0)
        rows_.push_back({index, std::move(cells)});
    }
    measure_columns();
  }

  Layout layout(const HeaderHints& hints) const {
    const std::optional<std::size_t> line = hints.line ? hints.line : sheet_.header_line;
    if (line) return *line == 0 ? without_header() : under_line(*line);
    const Sampled* header = hints.usual_headings ? usual_header(hints) : header_above_data();
    return header != nullptr ? under(header->index) : without_header();
  }

 private:
  /// NumPy writes "#" before its header.
  Row cells_of(std::size_t index) const {
    Row cells = sheet_.row(index);
    if (sheet_.drops_empty_cells() && cells.size() > 1 && cells[0] == "#")
      cells.erase(cells.begin());
    return cells;
  }

  void measure_columns() {
    const auto has_values = [](const Sampled& row) { return count_values(row.cells) > 0; };
    const bool is_all_text = std::none_of(rows_.begin(), rows_.end(), has_values);
    std::map<std::size_t, std::size_t> rows_by_extent;
    std::vector<int> votes;
    for (const Sampled& row : rows_) {
      if (!is_all_text && !has_values(row)) continue;
      const std::size_t own = extent(row.cells);
      ++rows_by_extent[own];
      if (std::pair(rows_by_extent[own], own) > std::pair(rows_by_extent[width_], width_))
        width_ = own;
      votes.resize(std::max(votes.size(), own));
      for (std::size_t i = 0; i < own; ++i)
        votes[i] += row.cells[i].is_value() ? 2 : row.cells[i].is_word() ? -1 : 0;
    }
    for (const int vote : votes) holds_numbers_.push_back(vote > 0);
    for (Sampled& row : rows_) {
      for (std::size_t i = 0; i < row.cells.size(); ++i) {
        row.values += holds_numbers(i) && row.cells[i].is_value() ? 1 : 0;
        row.words += holds_numbers(i) && row.cells[i].is_word() ? 1 : 0;
      }
    }
  }

  bool holds_numbers(std::size_t column) const {
    return column < holds_numbers_.size() && holds_numbers_[column];
  }
  const Sampled* end() const { return rows_.data() + rows_.size(); }
  std::size_t line_of(const Sampled& row) const { return sheet_.line(row.index); }

  // What one row looks like.

  /// R leaves the column of row names without a heading, so a header may be one cell short.
  bool is_full_width(const Sampled& row) const {
    const std::size_t own = extent(row.cells);
    const auto empty = static_cast<std::size_t>(std::count(row.cells.begin(), row.cells.end(), ""));
    const bool is_one_short = own + 1 == width_ && row.values == 0;
    return (own >= width_ || is_one_short) &&
           row.cells.size() - empty >= std::min<std::size_t>(width_, 2);
  }

  /// Whether one of its words comes again below it, as a class does and a column's name seldom
  /// does.
  bool has_a_class(const Sampled& row) const {
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      if (holds_numbers(i) || !row.cells[i].is_word()) continue;
      const std::string word = folded(row.cells[i]);
      const auto has_it = [&](const Sampled& other) {
        return i < other.cells.size() && folded(other.cells[i]) == word &&
               (row.words == 0 || other.cells != row.cells);
      };
      if (std::any_of(&row + 1, end(), has_it)) return true;
    }
    return false;
  }

  bool is_data(const Sampled& row) const {
    if (row.cells.size() < width_ || row.words > row.values) return false;
    return row.values > 0 || (extent(row.cells) >= width_ && has_a_class(row));
  }

  /// "ten,cat" may be a mistyped row, but "free,win,spam" names three columns.
  bool may_be_mistyped_data(const Sampled& row) const {
    std::set<std::string_view> names;
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const Cell& cell = row.cells[i];
      if (holds_numbers(i) && cell.is_word() && cell.find_first_of("-0123456789") != 0)
        names.insert(cell);
    }
    return has_a_class(row) && (names.size() < 2 || row.values > 0);
  }

  /// A header has a different word for each column.
  bool could_be_names(const Sampled& row) const {
    std::set<std::string_view> names;
    for (const Cell& cell : row.cells) {
      if (cell.empty()) continue;
      const bool is_a_date = cell.find_first_not_of("0123456789-/.: ") == cell.npos;
      if (!cell.is_word() || is_a_date || !names.insert(cell).second) return false;
    }
    return names.size() + 1 >= width_ && !may_be_mistyped_data(row);
  }

  /// Whether a row stands apart from the one below it: by a gap, or by being a sentence, whose
  /// commas have spaces after them.
  bool is_title_over(const Sampled& row, const Sampled& below) const {
    const auto has_gap_after = [&](const Sampled& upper) {
      return &upper + 1 < end() && (&upper + 1)->index > upper.index + 1 &&
             !is_rule(sheet_.text_of(upper.index + 1));
    };
    const auto is_spaced = [&](const Sampled& any) {
      const std::string_view text = trimmed(sheet_.text_of(any.index));
      return text.find(any.cells.size() > 1 ? std::string{sheet_.separator, ' '} : " ") !=
             text.npos;
    };
    const auto is_phrase = [](const Cell& cell) { return cell.find(' ') != cell.npos; };
    const bool is_sentence = is_spaced(row) && !is_spaced(below) &&
                             std::any_of(row.cells.begin(), row.cells.end(), is_phrase);
    const bool is_set_off = below.index > row.index + static_cast<std::size_t>(&below - &row) &&
                            std::any_of(&row, &below, has_gap_after) && !has_gap_after(below);
    return is_sentence || is_set_off || extent(row.cells) < std::min(width_, extent(below.cells));
  }

  // Which row is the header.

  /// A first row such as "Pets,2024" is no data if names follow it.
  const Sampled* start_of_data() const {
    return std::find_if(rows_.data(), end(), [&](const Sampled& row) {
      const Sampled* next = &row + 1;
      return is_data(row) && !(row.words > 0 && next < end() && next->words > 0 &&
                               is_full_width(*next) && could_be_names(*next));
    });
  }

  const Sampled* header_above_data() const {
    const Sampled* data = start_of_data();
    std::vector<const Sampled*> found;
    for (const Sampled* row = rows_.data(); row < data; ++row) {
      if (!is_full_width(*row)) continue;
      std::erase_if(found, [&](const Sampled* upper) {
        return could_be_names(*row) && (!could_be_names(*upper) || is_title_over(*upper, *row));
      });
      // Under a header, a row that cannot be names is data, to be refused where it stands.
      const bool may_be_names = could_be_names(*row) && !has_a_class(*row);
      if (found.empty() || may_be_names || !could_be_names(*found.back())) found.push_back(row);
      if (is_ruled_off(*row) || data == end()) break;
    }
    if (found.empty()) return data < end() && is_named_by_numbers(*data) ? data : nullptr;
    if (found.size() > 1) doubt_between(*found[found.size() - 2], *found.back());
    if (may_be_mistyped_data(*found[0]) && !is_ruled_off(*found[0])) doubt_about(*found[0]);
    return found[0];
  }

  bool is_ruled_off(const Sampled& row) const {
    const auto has_rule = [&](const Sampled& any) {
      return is_rule(sheet_.text_of(any.index + 1));
    };
    return has_rule(row) && extent(row.cells) == width_ && &row + 2 < end() && !has_rule((&row)[1]);
  }

  /// "0,1,2" as pandas writes it, or "2019,2020,result", looks like data. It gives itself away by
  /// a cell that is none of the few classes below it.
  bool is_named_by_numbers(const Sampled& row) const {
    if (is_ruled_off(row)) return true;
    std::size_t telling = extent(row.cells) - 1;
    std::vector<Decimal> numbers;
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      if (row.cells[i].is_word()) telling = i;
      if (row.cells[i].is_value()) numbers.push_back(read_cell(row.cells[i], '.').value);
    }
    const Cell& cell = row.cells[telling];
    const auto skips = [](const Decimal& a, const Decimal& b) { return b != a + 1; };
    const bool counts = numbers.size() > (cell.is_word() ? 1 : 2) &&
                        (numbers[0] == 0 || numbers[0] > 1000) &&
                        std::adjacent_find(numbers.begin(), numbers.end(), skips) == numbers.end();
    if (counts && row.cells[0].empty() && &row + 1 < end() && (&row)[1].cells[0].is_value())
      return true;
    if (!counts && !cell.is_word()) return false;

    std::set<std::string> classes;
    std::size_t rows_below = 0;
    for (std::size_t index = row.index + 1; index < sheet_.rows(); ++index) {
      const Cell below = sheet_.cell(index, telling);
      if (below.empty()) continue;
      if (folded(below) == folded(cell)) return false;
      if (classes.size() < limits::columns) classes.insert(folded(below));
      ++rows_below;
    }
    const bool are_classes = classes.size() > 1 && 2 * classes.size() <= rows_below;
    if (rows_below < 2 || (cell.is_word() && !are_classes && !holds_numbers(telling))) return false;
    const bool may_be_a_typo = cell.is_word() && cell.size() == 1 && cell.kind != CellKind::letter;
    const bool is_out_of_place = cell.is_word() || !holds_numbers(telling) || classes.size() == 2;
    if (counts && is_out_of_place && !may_be_a_typo) return true;
    if (counts || are_classes) doubt_about(row);
    return false;
  }

  /// The row with the most usual headings. A single one, under rows just like it, may be a person.
  const Sampled* usual_header(const HeaderHints& hints) const {
    constexpr std::size_t most_title_rows = 30;
    const Sampled* header = nullptr;
    std::size_t most = 0;
    for (std::size_t at = 0; at < std::min(rows_.size(), most_title_rows); ++at) {
      if (const std::size_t count = hints.usual_headings(rows_[at].index); count > most) {
        header = &rows_[at];
        most = count;
      }
    }
    if (header == nullptr) {
      const Sampled* data = start_of_data();
      const bool is_out_of_line = data > rows_.data() && data < end() && data[-1].words > 0;
      if (is_out_of_line && is_full_width(data[-1])) doubt_about(data[-1]);
      return nullptr;
    }
    const auto is_title = [&](const Sampled& row) { return is_title_over(row, *header); };
    if (most == 1 && !std::all_of(rows_.data(), header, is_title)) doubt_about(*header);
    return header;
  }

  Doubt::Reading header_on(const Sampled& row) const {
    return {message("doubt.is_header", line_of(row)), "header", std::to_string(line_of(row))};
  }
  std::string quoted(const Sampled& row) const {
    return shortened(joined({row.cells.begin(), row.cells.end()}, ", "));
  }
  [[noreturn]] void doubt_about(const Sampled& row) const {
    throw Doubt(message("place.line", file_, line_of(row)), message("doubt.header", quoted(row)),
                {header_on(row), {message("doubt.no_header"), "header", "none"}});
  }
  [[noreturn]] void doubt_between(const Sampled& upper, const Sampled& lower) const {
    throw Doubt(message("place.line", file_, line_of(lower)),
                message("doubt.two_headers", quoted(lower), line_of(upper)),
                {header_on(upper), header_on(lower)});
  }

  // The layouts.

  /// Only short lines with no numbers in the table's columns can be titles then.
  Layout without_header() const {
    const Sampled* first = std::find_if(rows_.data(), end(), [&](const Sampled& row) {
      return row.values > 0 || extent(row.cells) >= width_ || !row.cells[0].is_word();
    });
    return {static_cast<std::size_t>(first - rows_.data()), false, std::vector<std::string>(width_),
            first < end() ? first->index : sheet_.rows()};
  }

  Layout under_line(std::size_t line) const {
    for (std::size_t index = 0; index < sheet_.rows() && sheet_.line(index) <= line; ++index) {
      if (sheet_.line(index) == line && extent(sheet_.row(index)) > 0) return under(index);
    }
    throw Error(message("place.line", file_, line), message("table.no_header_there"));
  }

  Layout under(std::size_t header) const {
    Layout layout{.has_header = true, .first_row = header + 1};
    for (std::size_t index = 0; index < header; ++index)
      layout.title_rows += extent(sheet_.row(index)) > 0 ? 1 : 0;
    const Row cells = cells_of(header);
    for (std::size_t i = 0; i < extent(cells); ++i) layout.names.push_back(composed(cells[i]));
    if (layout.names[0].starts_with("# ")) layout.names[0].erase(0, 2);
    if (layout.names.size() + 1 == width_ && starts_with_row_names(header))
      layout.names.insert(layout.names.begin(), "");
    return layout;
  }

  /// Whether the first column names the rows, or counts them.
  bool starts_with_row_names(std::size_t header) const {
    const Sampled* first =
        std::find_if(rows_.data(), end(), [&](const Sampled& row) { return row.index > header; });
    const auto is_counted = [&](const Sampled& row) {
      return extent(row.cells) != width_ ||
             row.cells[0] == std::to_string(&row - first + (first->cells[0] == "0" ? 0 : 1));
    };
    return first < end() && first->cells.size() >= width_ &&
           (!holds_numbers(0) || std::all_of(first, end(), is_counted));
  }

  const Sheet& sheet_;
  const std::string& file_;
  std::vector<Sampled> rows_;
  std::size_t width_ = 0;  // the commonest extent
  std::vector<bool> holds_numbers_;
};

}  // namespace

Layout find_layout(const Sheet& sheet, const std::string& file, const HeaderHints& hints) {
  return Sample(sheet, file).layout(hints);
}

std::optional<std::size_t> read_header_line(std::string_view word) {
  if (has({"none", "no", "false"}, folded(word))) return 0;
  const Literal line = read_literal(word);
  if (!line || line.value.places() > 0 || line.value < 0 || line.value > limits::rows)
    return std::nullopt;
  return static_cast<std::size_t>(line.value.units());
}

}  // namespace perceptrace
