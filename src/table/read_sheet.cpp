#include "table/read_sheet.hpp"

#include <algorithm>
#include <map>

#include "message/limits.hpp"
#include "message/message.hpp"
#include "message/text.hpp"
#include "table/arff.hpp"
#include "table/drawn.hpp"
#include "table/splitter.hpp"

namespace perceptrace {
namespace {

constexpr std::string_view marks = "\t;,|";  // The likelier separator comes first.

void unify_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t at = kept; at < text.size(); ++at) {
    if (text[at] == '\r' && (text[at + 1] == '\n' || text.compare(at, 3, "\r\r\n") == 0)) continue;
    text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
}

/// The first lines that hold anything, with the empty ones between them.
std::string_view opening_of(std::string_view text, int lines) {
  constexpr std::size_t most_bytes = 1U << 20U;
  text = text.substr(0, most_bytes);
  std::size_t end = 0;
  for (int line = 0; line < lines; ++line) end = text.find('\n', text.find_first_not_of('\n', end));
  return text.substr(0, end);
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

/// A Chinese keyboard types a wide comma. It parts the cells where no ordinary mark could.
void narrow_the_commas(std::string& text) {
  const std::string_view start = std::string_view(text).substr(0, 4096);
  if (start.find("，") != std::string::npos && start.find_first_of(marks) == std::string::npos &&
      4 * split(start, "，").size() > 3 * split(start, "\n").size())
    text = replaced(text, "，", ",");
}

bool split_at(char separator, std::string& text, Sheet& sheet) {
  sheet.separator = separator;
  if (separator == ' ') std::replace(text.begin(), text.end(), '\t', ' ');
  return split_cells(text, sheet);
}

/// How much the first lines look like a table when they are cut at some separator.
struct Trial {
  char separator = ',';
  std::size_t rows = 0;    // of the commonest length
  std::size_t values = 0;  // cells of those rows that hold a number
};

Trial try_separator(std::string sample, char separator) {
  Sheet sheet;
  split_at(separator, sample, sheet);
  // Spaces stand inside names too. Where they leave "One,one@" or "1," as a cell, they part
  // nothing.
  const auto is_scrap = [](const Cell& cell) {
    const bool was_quoted = cell.find(' ') != std::string::npos;
    return cell.ends_with(',') ||
           (cell.is_word() && cell.find_first_of(marks) != std::string::npos && !was_quoted);
  };
  std::map<std::size_t, Trial> by_length;
  Trial best{separator};
  for (std::size_t row = 0; row < sheet.rows(); ++row) {
    const Row cells = sheet.row(row);
    const bool has_scraps = separator == ' ' && std::any_of(cells.begin(), cells.end(), is_scrap);
    if (cells.size() < 2 || has_scraps) continue;
    Trial& trial = by_length.try_emplace(cells.size(), Trial{separator}).first->second;
    ++trial.rows;
    trial.values += count_values(cells);
    if (trial.rows >= best.rows) best = trial;
  }
  return separator == ' ' && best.values == 0 ? Trial() : best;
}

/// The wrong separator makes the rows ragged, or leaves numbers stuck together.
char find_separator(std::string_view text) {
  const std::string sample(opening_of(text, 50));
  std::vector<Trial> trials;
  for (const char separator : std::string(marks) + ' ')
    trials.push_back(try_separator(sample, separator));
  const auto keep_those_over_half = [&](std::size_t Trial::*count) {
    std::size_t most = 0;
    for (const Trial& trial : trials) most = std::max(most, trial.*count);
    std::erase_if(trials,
                  [&](const Trial& trial) { return most > 0 && 2 * (trial.*count) <= most; });
  };
  keep_those_over_half(&Trial::rows);
  keep_those_over_half(&Trial::values);
  Trial best;
  for (const Trial& trial : trials) {
    if (trial.rows > best.rows) best = trial;
  }
  return best.separator;
}

/// Its lines are like "+1 1:0.5 3:2".
bool is_libsvm(std::string_view text) {
  const auto is_pair = [](const std::string& word) {
    const Words halves = split(word, ":");
    return halves.size() == 2 && !word.starts_with("00") && read_literal(halves[0]) &&
           read_literal(halves[1]);
  };
  std::size_t pairs = 0;
  for (const std::string& line : split(opening_of(text, 3), "\n")) {
    Words words = split(replaced(line.substr(0, line.find('#')), "\t", " "), " ");
    std::erase(words, "");
    if (words.empty()) continue;
    if (!read_literal(words[0]) || !std::all_of(words.begin() + 1, words.end(), is_pair))
      return false;
    pairs += words.size() - 1;
  }
  return pairs > 0;
}

void refuse_too_many_lines(std::string_view text, const std::string& file) {
  constexpr std::size_t lines_for_a_heading = 100;
  std::size_t lines = 0;
  for (std::size_t at = 0; (at = text.find('\n', at)) != std::string::npos; ++at) ++lines;
  if (lines > limits::rows + lines_for_a_heading)
    throw Error(file, message("table.too_large", limits::rows, limits::columns, limits::cells));
}

}  // namespace

void refuse_spreadsheet(std::string_view start, const std::string& file) {
  if (start.starts_with("PK\x03\x04") || start.starts_with("\xD0\xCF\x11\xE0"))
    throw Error(file, message("table.spreadsheet"));
}

Sheet read_sheet(std::string text, const std::string& file) {
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
  unify_line_ends(text);
  refuse_too_many_lines(text, file);
  if (is_libsvm(text)) throw Error(file, message("table.libsvm"));

  Sheet sheet;
  char separator = ',';
  if (is_arff(text)) {
    sheet.header_line = rewrite_arff(text, file);
  } else {
    narrow_the_commas(text);
    sheet.first_lines = split(opening_of(text, 100), "\n");
    separator = take_declared_separator(text);
    if (erase_drawing(text)) separator = '|';
    if (separator == 0) separator = find_separator(text);
  }
  if (!split_at(separator, text, sheet) || sheet.runaway_row()) {
    const std::size_t row = sheet.runaway_row().value_or(sheet.rows());
    throw Error(message("place.line", file, sheet.line(row)), message("table.open_quote"));
  }
  return sheet;
}

}  // namespace perceptrace
