#include "submission/grid.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "submission/handwriting.hpp"

namespace perceptrace {
namespace {

using Pieces = Printout::Pieces;

std::size_t count_numeric(const Words& cells) {
  return static_cast<std::size_t>(std::count_if(cells.begin(), cells.end(), looks_numeric));
}

/// The first line with the most headings that are known, and more of them than numbers.
std::optional<std::size_t> header_line(const Printout& printout, const Vocabulary& vocabulary) {
  constexpr std::size_t most_tried = 200;
  std::optional<std::size_t> best;
  std::size_t most = 0;
  for (std::size_t line = 0; line < std::min(printout.lines.size(), most_tried); ++line) {
    const Words& cells = printout.lines[line];
    const std::size_t numbers = count_numeric(cells);
    if (2 * numbers >= cells.size() || has(cells, "=")) continue;
    const std::size_t known = vocabulary.count_known(cells);
    if (known <= std::max(most, numbers)) continue;
    best = line;
    most = known;
  }
  return best;
}

/// Joins each piece to the one before, where a single space parts them and `joins` agrees.
Pieces rejoined(const Pieces& pieces, bool (*joins)(const std::string&, const std::string&)) {
  Pieces fewer;
  for (const Printout::Piece& piece : pieces) {
    if (fewer.empty() || fewer.back().to + 1 != piece.from ||
        !joins(fewer.back().text, piece.text)) {
      fewer.push_back(piece);
    } else {
      fewer.back() = {fewer.back().text + " " + piece.text, fewer.back().from, piece.to};
    }
  }
  return fewer;
}

/// The heading that each piece stands under. Nothing unless each has one of its own.
std::optional<Words> under_headings(const Pieces& line, const Pieces& head) {
  Words cells(head.size());
  std::size_t free = 0;
  for (const Printout::Piece& piece : line) {
    const auto distance = [&](const Printout::Piece& heading) {
      return std::abs(static_cast<int>(heading.from + heading.to) -
                      static_cast<int>(piece.from + piece.to));
    };
    const auto nearest =
        std::min_element(head.begin(), head.end(),
                         [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
    const auto column = static_cast<std::size_t>(nearest - head.begin());
    if (column < std::exchange(free, column + 1)) return std::nullopt;
    cells[column] = piece.text;
  }
  return cells;
}

/// Spaces leave no trace of an empty cell, and stand inside headings and numbers too.
Grid spaced_grid(const Printout& printout, std::size_t header) {
  std::size_t widest = 0;
  for (std::size_t line = header + 1; line < printout.lines.size(); ++line)
    widest = std::max(widest, count_numeric(printout.lines[line]));
  Pieces head = printout.pieces[header];
  const Pieces phrases =
      rejoined(head, [](const std::string&, const std::string&) { return true; });
  if (head.size() > widest && phrases.size() >= widest) head = phrases;
  if (widest == head.size() + 1) head.insert(head.begin(), {"", 0, 1});  // over an index

  Grid grid;
  for (const Printout::Piece& heading : head) grid.head.push_back(heading.text);
  bool is_aligned = true;
  for (std::size_t line = header + 1; line < printout.lines.size(); ++line) {
    Pieces pieces = printout.pieces[line];
    if (pieces.size() > head.size() || count_numeric(printout.lines[line]) == widest) {
      pieces = rejoined(pieces, [](const std::string& before, const std::string& piece) {
        return (before == "-" || before == "−" || before == "+") && looks_numeric(piece);
      });
    }
    const std::optional<Words> placed = is_aligned ? under_headings(pieces, head) : std::nullopt;
    if (pieces.size() == head.size() && count_numeric(printout.lines[line]) == widest)
      is_aligned = placed.has_value();
    Words& cells = grid.lines.emplace_back(placed.value_or(Words()));
    for (std::size_t i = 0; !placed && i < pieces.size(); ++i) cells.push_back(pieces[i].text);
  }
  return grid;
}

Words with_vectors_opened(const Words& cells) {
  const Handwriting hand({});
  Words opened;
  for (const std::string& cell : cells) {
    const bool is_bracketed = cell.find_first_of("([") != std::string::npos;
    const std::vector<Decimal> numbers =
        is_bracketed ? hand.numbers(replaced(cell, ",", " "), 2, SIZE_MAX) : std::vector<Decimal>();
    for (const Decimal& number : numbers) opened.push_back(number.str());
    if (numbers.empty()) opened.push_back(cell);
  }
  return opened;
}

Grid headed_grid(const Printout& printout, std::size_t header) {
  const auto below = printout.lines.begin() + static_cast<std::ptrdiff_t>(header) + 1;
  Grid grid = printout.pieces.empty() ? Grid{printout.lines[header], {below, printout.lines.end()}}
                                      : spaced_grid(printout, header);
  // A heading may be on the line above, where the others take two lines.
  const Words above = header > 0 && printout.pieces.empty() ? printout.lines[header - 1] : Words();
  for (std::size_t column = 0; column < std::min(above.size(), grid.head.size()); ++column) {
    if (grid.head[column].empty()) grid.head[column] = above[column];
  }
  for (std::size_t i = 0; i < grid.lines.size(); ++i) {
    const Words& cells = below[static_cast<std::ptrdiff_t>(i)];
    if (cells.size() >= grid.head.size()) continue;
    if (Words opened = with_vectors_opened(cells); opened.size() == grid.head.size())
      grid.lines[i] = std::move(opened);
  }
  return grid;
}

/// With no header, its width must be that of a table which the exercise could ask for.
Grid bare_grid(const Printout& printout, const Vocabulary& vocabulary) {
  Grid grid;
  std::size_t widest = 0;
  for (const Words& cells : printout.lines) {
    const Words& opened = grid.lines.emplace_back(with_vectors_opened(cells));
    if (2 * count_numeric(opened) > opened.size()) widest = std::max(widest, opened.size());
  }
  grid.head = vocabulary.head_of_width(widest);
  return grid;
}

/// Gathers named values into the lines of a grid.
class Collector {
 public:
  void put(std::size_t line, const std::string& name, const std::string& value) {
    const std::size_t column = columns_.try_emplace(name, columns_.size()).first->second;
    constexpr std::size_t most_cells = 2'000'000;
    if ((column + 1) * (line + 1) > most_cells) return;
    if (column == grid.head.size()) grid.head.push_back(name);
    if (line >= grid.lines.size()) grid.lines.resize(line + 1);
    if (column >= grid.lines[line].size()) grid.lines[line].resize(column + 1);
    grid.lines[line][column] = value;
  }
  bool has(std::size_t line, const std::string& name) const {
    const auto column = columns_.find(name);
    return column != columns_.end() && line < grid.lines.size() &&
           column->second < grid.lines[line].size() && !grid.lines[line][column->second].empty();
  }

  Grid grid;

 private:
  std::map<std::string, std::size_t> columns_;
};

/// "z = 0.1×1 + 0.2 = 0.3, y = 1" gives z and y. So does "epoch 2" its number.
std::vector<std::pair<std::string, std::string>> stated_values(const Words& words,
                                                               const Vocabulary& vocabulary) {
  std::vector<std::pair<std::string, std::string>> values;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (is_label(words[i - 1]) && looks_numeric(words[i]))
      values.emplace_back(words[i - 1], words[i]);
    if (words[i] != "=" || i + 1 == words.size()) continue;
    const bool has_lone_sign = is_no_change(words[i + 1]) && i + 2 < words.size();
    const std::string value = has_lone_sign ? words[i + 1] + words[i + 2] : words[i + 1];
    const std::string two_words = i > 1 ? words[i - 2] + " " + words[i - 1] : "";
    const bool goes_on =
        !values.empty() && (looks_numeric(words[i - 1]) || (i > 1 && words[i - 2] == "="));
    if (goes_on && !is_label(values.back().first)) values.back().second = value;
    if (!goes_on)
      values.emplace_back(vocabulary.count_known({two_words}) == 1 ? two_words : words[i - 1],
                          value);
  }
  return values;
}

/// A step ends where a label comes after its values, or a name comes again.
Grid stated_grid(const Printout& printout, const Vocabulary& vocabulary) {
  Collector collector;
  std::size_t line = 0;
  bool has_values = false;
  for (const Words& words : printout.statements) {
    const auto values = stated_values(words, vocabulary);
    const auto starts_anew = [&](const auto& value) {
      return collector.has(line, value.first) || (has_values && is_label(value.first));
    };
    if (std::any_of(values.begin(), values.end(), starts_anew)) {
      ++line;
      has_values = false;
    }
    for (const auto& [name, value] : values) {
      collector.put(line, name, value);
      has_values |= !is_label(name);
    }
  }
  return std::move(collector.grid);
}

std::optional<std::size_t> column_of_names(const Printout& printout) {
  std::map<std::size_t, std::size_t> counts;
  for (const Words& cells : printout.lines) {
    const auto name = std::find_if(cells.begin(), cells.end(), [](const std::string& cell) {
      return !cell.empty() && !looks_numeric(cell);
    });
    if (name != cells.end() && count_numeric(cells) > 0)
      ++counts[static_cast<std::size_t>(name - cells.begin())];
  }
  if (counts.empty()) return std::nullopt;
  return std::max_element(counts.begin(), counts.end(),
                          [](const auto& a, const auto& b) { return a.second < b.second; })
      ->first;
}

/// A line names a quantity. Under "gradient", say, the line for x has x.gradient.
Grid listed_grid(const Printout& printout, std::size_t named) {
  const auto has_numbers = [](const Words& cells) { return count_numeric(cells) > 0; };
  const auto first = std::find_if(printout.lines.begin(), printout.lines.end(), has_numbers);
  const auto is_head = [&](const Words& cells) {
    return cells.size() > named &&
           cells.size() - static_cast<std::size_t>(std::count(cells.begin(), cells.end(), "")) > 1;
  };
  const auto header =
      std::find_if(std::make_reverse_iterator(first), printout.lines.rend(), is_head);
  Words head(named + 2, "step");
  head.back().clear();
  if (header != printout.lines.rend()) head = *header;
  std::vector<std::size_t> labels;
  std::vector<std::size_t> values;
  for (std::size_t column = 0; column < head.size(); ++column) {
    const bool is_unused = head[column].empty() && header != printout.lines.rend();
    if (column != named && !is_unused) (is_label(head[column]) ? labels : values).push_back(column);
  }

  Collector collector;
  Words label(labels.size());          // of the line in hand. A merged cell leaves it as it was.
  std::map<Words, std::size_t> lines;  // by their labels
  std::size_t repeats = 0;             // of a name, where there are no labels
  for (auto cells = header.base(); cells != printout.lines.end(); ++cells) {
    const auto cell = [&](std::size_t column) {
      return column < cells->size() ? (*cells)[column] : "";
    };
    if (cell(named).empty()) continue;
    for (std::size_t i = 0; i < labels.size(); ++i)
      label[i] = cell(labels[i]).empty() ? label[i] : cell(labels[i]);
    repeats += collector.has(repeats, cell(named)) ? 1 : 0;
    const std::size_t line =
        labels.empty() ? repeats : lines.try_emplace(label, lines.size()).first->second;
    for (std::size_t i = 0; i < labels.size(); ++i) collector.put(line, head[labels[i]], label[i]);
    for (const std::size_t column : values) {
      const bool is_its_value = values.size() == 1 || heads_values(head[column]);
      collector.put(line, is_its_value ? cell(named) : cell(named) + "." + head[column],
                    cell(column));
    }
  }
  return std::move(collector.grid);
}

}  // namespace

std::vector<Grid> grids_of(const Printout& printout, const Vocabulary& vocabulary) {
  const std::optional<std::size_t> header = header_line(printout, vocabulary);
  std::vector<Grid> grids = {header ? headed_grid(printout, *header)
                                    : bare_grid(printout, vocabulary)};
  if (const auto named = column_of_names(printout)) grids.push_back(listed_grid(printout, *named));
  if (!printout.statements.empty()) grids.push_back(stated_grid(printout, vocabulary));
  return grids;
}

}  // namespace perceptrace
