#include "lesson/layout.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "lesson/cell.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

constexpr std::size_t sampled_rows = 60;
constexpr std::size_t most_title_rows = 30;

bool has_mistyped_number(const Row& cells) {
  return std::any_of(cells.begin(), cells.end(),
                     [](std::string_view cell) { return cell.find_first_of("-0123456789") == 0; });
}

std::size_t filled(const Row& cells) {
  return static_cast<std::size_t>(std::count_if(
      cells.begin(), cells.end(), [](const Cell& cell) { return cell.kind != CellKind::missing; }));
}

/// The first rows that are not empty, and what they show about the columns.
class Sample {
 public:
  explicit Sample(const Sheet& sheet) : parted_by_spaces(sheet.drops_empty_cells()) {
    for (std::size_t row = 0; row < sheet.rows() && rows.size() < sampled_rows; ++row) {
      Row cells = sheet.row(row);
      if (extent(cells) == 0) continue;
      if (sheet.drops_empty_cells() && cells[0] == "#" && cells.size() > 1)
        cells.erase(cells.begin());  // NumPy's header
      rows.push_back(std::move(cells));
      indices.push_back(row);
    }
    std::map<std::size_t, std::size_t> votes;
    std::size_t most = 0;
    for (const Row& cells : rows) {
      if (std::none_of(cells.begin(), cells.end(), is_value)) continue;
      const std::size_t count = ++votes[extent(cells)];
      if (count > most || (count == most && extent(cells) > width)) width = extent(cells);
      most = std::max(most, count);
      numeric.resize(std::max(numeric.size(), cells.size()));
      for (std::size_t i = 0; i < cells.size(); ++i)
        numeric[i] += is_value(cells[i]) ? 2 : kind_of(cells[i]) == CellKind::word ? -1 : 0;
    }
  }

  /// In the columns of numbers, how many of a row's cells are values, and how many are words.
  std::pair<std::size_t, std::size_t> values_and_words(const Row& cells) const {
    std::pair<std::size_t, std::size_t> counts;
    for (std::size_t i = 0; i < std::min(cells.size(), numeric.size()); ++i) {
      if (numeric[i] <= 0) continue;
      counts.first += is_value(cells[i]) ? 1 : 0;
      counts.second += kind_of(cells[i]) == CellKind::word ? 1 : 0;
    }
    return counts;
  }

  /// Whether a cell comes again below it, as a class does and a column's name seldom does.
  bool comes_again(std::size_t at, std::size_t column) const {
    return std::any_of(
        rows.begin() + static_cast<std::ptrdiff_t>(at) + 1, rows.end(), [&](const Row& cells) {
          return column < cells.size() && cells != rows[at] && cells[column] == rows[at][column];
        });
  }
  bool ends_in_a_class(std::size_t at) const { return comes_again(at, extent(rows[at]) - 1); }

  /// Whether words over the numbers are more likely slips in a row of data than names.
  bool is_mistyped_data(std::size_t at) const {
    const Row& cells = rows[at];
    const auto [values, words] = values_and_words(cells);
    if (has_mistyped_number(cells))
      return ends_in_a_class(at) || (cells[0].kind == CellKind::word && comes_again(at, 0));
    // "free,win,spam" may stand over the classes spam and ham, but not under another header.
    return ends_in_a_class(at) &&
           (values > 0 || words < 2 || (at > 0 && filled(rows[at - 1]) >= width));
  }

  /// pandas names its columns 0, 1, 2 and so on, where it is given no names.
  bool is_numbered_header(std::size_t at) const {
    const Row& cells = rows[at];
    const std::size_t first = cells[0].empty() ? 1 : 0;
    for (std::size_t i = first; i < extent(cells); ++i) {
      if (cells[i] != std::to_string(i - first)) return false;
    }
    return extent(cells) >= 3 && rows.size() > 3 &&
           (first == 0 ? !ends_in_a_class(at) : counts_rows(at + 1));
  }

  /// "0,1,2,label" or "2019,2020,result": a count from 0 or a run of years, then the target's name.
  bool is_counted_header(std::size_t at) const {
    const Row& cells = rows[at];
    const std::size_t last = extent(cells) - 1;
    const bool could_be_a_typo =
        cells[last].find_first_of("0123456789") != std::string_view::npos ||
        (cells[last].size() == 1 && folded(cells[last]) != "y");
    if (cells[last].kind != CellKind::word || could_be_a_typo || ends_in_a_class(at)) return false;
    std::vector<Decimal> numbers;
    for (std::size_t i = 0; i < last; ++i) {
      if (cells[i].kind == CellKind::whole) numbers.push_back(read_cell(cells[i], '.').value);
      if (cells[i].kind > CellKind::whole ||
          (numbers.size() > 1 && numbers.back() != numbers[0] + (numbers.size() - 1)))
        return false;
    }
    std::set<std::string_view> classes;
    for (std::size_t below = at + 1; below < rows.size(); ++below)
      classes.insert(rows[below][extent(rows[below]) - 1]);
    const bool may_be_sorted = rows.size() == sampled_rows;
    return numbers.size() > 1 && (numbers[0] == 0 || numbers[0] > 1000) &&
           (classes.size() > 1 || may_be_sorted);
  }

  /// Only the first row of full width can be a header made of numbers.
  bool is_named_by_numbers(std::size_t at) const {
    const auto first_full = std::find_if(rows.begin(), rows.end(),
                                         [&](const Row& cells) { return extent(cells) >= width; });
    return static_cast<std::size_t>(first_full - rows.begin()) == at &&
           (is_numbered_header(at) || is_counted_header(at));
  }

  bool is_header(std::size_t at) const {
    const Row& cells = rows[at];
    const auto written = static_cast<std::size_t>(std::count_if(
        cells.begin(), cells.end(), [](std::string_view cell) { return !cell.empty(); }));
    if (written < std::min<std::size_t>(width, 2) || extent(cells) + 1 < width) return false;
    const auto [values, words] = values_and_words(cells);
    const bool named = width == 0 || (words > values && (width == 1 || !is_mistyped_data(at)));
    return named || is_named_by_numbers(at);
  }

  /// Of two rows that could be headers, whether the upper is only a title. If it is not, the lower
  /// is data, and its words will be refused where they stand.
  bool is_title_over(std::size_t upper, std::size_t lower) const {
    const Row& title = rows[upper];
    const Row& names = rows[lower];
    if (width == 0 || values_and_words(names).first > 0 ||
        extent(names) < std::min(width, extent(title)))
      return false;
    const bool names_every_column = filled(title) == width && extent(title) == width &&
                                    std::none_of(title.begin(), title.end(), is_value) &&
                                    !has_mistyped_number(title);
    if (!names_every_column || indices[lower] > indices[upper] + 1)
      return filled(names) >= std::min(width - 1, filled(title));
    const auto is_phrase = [](std::string_view cell) { return cell.find(' ') != cell.npos; };
    return filled(names) == width && !has_mistyped_number(names) &&
           (values_and_words(names).second > 1 || parted_by_spaces ||
            std::any_of(title.begin(), title.end(), is_phrase));
  }

  bool is_data(std::size_t at) const {
    const auto [values, words] = values_and_words(rows[at]);
    return values > 0 && values >= words && rows[at].size() >= width && !is_named_by_numbers(at);
  }

  /// Whether, from this row on, the first column counts the rows.
  bool counts_rows(std::size_t from) const {
    for (std::size_t at = from; at < rows.size(); ++at) {
      if (rows[at][0] != std::to_string(at - from + (rows[from][0] == "0" ? 0 : 1))) return false;
    }
    return true;
  }

  bool parted_by_spaces;
  std::vector<Row> rows;
  std::vector<std::size_t> indices;  // in the sheet
  std::size_t width = 0;             // the commonest extent
  std::vector<int> numeric;          // above 0 for a column of numbers
};

/// Of the rows above the data, the last that could be a header. Those before it are titles.
std::optional<std::size_t> find_header(const Sample& sample) {
  std::optional<std::size_t> header;
  for (std::size_t at = 0; at < std::min(sample.rows.size(), most_title_rows); ++at) {
    const bool under_a_dated_title = at + 1 < sample.rows.size() && at < 3 && !header &&
                                     !is_value(sample.rows[at][0]) && sample.is_header(at + 1) &&
                                     sample.values_and_words(sample.rows[at + 1]).first == 0;
    if (sample.is_data(at) && !under_a_dated_title) break;
    if (sample.is_header(at) && (!header || sample.is_title_over(*header, at))) header = at;
  }
  return header;
}

}  // namespace

std::size_t extent(const Row& cells) {
  std::size_t length = cells.size();
  while (length > 0 && cells[length - 1].empty()) --length;
  return length;
}

Layout find_layout(const Sheet& sheet) {
  const Sample sample(sheet);
  Layout layout;
  const std::optional<std::size_t> header = find_header(sample);
  if (!header) {
    const auto is_title = [&](const Row& cells) {
      return kind_of(cells[0]) == CellKind::word && extent(cells) < sample.width &&
             sample.values_and_words(cells).first == 0;
    };
    while (layout.title_rows < sample.rows.size() && is_title(sample.rows[layout.title_rows]))
      ++layout.title_rows;
    layout.names.resize(sample.width);
    layout.first_row =
        layout.title_rows < sample.rows.size() ? sample.indices[layout.title_rows] : sheet.rows();
    return layout;
  }

  const Row& cells = sample.rows[*header];
  layout = {*header,
            true,
            {cells.begin(), cells.begin() + static_cast<std::ptrdiff_t>(extent(cells))},
            sample.indices[*header] + 1};
  if (layout.names[0].starts_with("# ")) layout.names[0].erase(0, 2);  // NumPy's header
  // R's write.table gives the row names a column, and that column no name.
  const bool one_short = layout.names.size() + 1 == sample.width &&
                         *header + 1 < sample.rows.size() &&
                         sample.rows[*header + 1].size() >= sample.width;
  if (one_short && (sample.numeric[0] <= 0 || sample.counts_rows(*header + 1))) {
    layout.names.insert(layout.names.begin(), "");
  }
  return layout;
}

}  // namespace perceptrace
