#include "submission/grid.hpp"

#include <algorithm>
#include <utility>

#include "submission/handwriting.hpp"

namespace perceptrace {
namespace {

using Pieces = Printout::Pieces;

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

bool always(const std::string& /*before*/, const std::string& /*piece*/) { return true; }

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
  // pandas prints the names of its index on a line of their own.
  const Pieces& under = printout.pieces[std::min(header + 1, printout.pieces.size() - 1)];
  if (!under.empty() && under.back().to <= head[0].from &&
      count_numeric(printout.lines[header + 1]) == 0)
    head.insert(head.begin(), under.begin(), under.end());
  const Pieces phrases = rejoined(head, always);
  if (head.size() > widest && phrases.size() >= widest) head = phrases;
  // Under words such as "Weights", a second line may say what is in each.
  if (header > 0 && head.size() < widest) {
    const Pieces above = rejoined(printout.pieces[header - 1], always);
    if (above.size() == widest) head = above;
  }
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
    // A line that ends in "unchanged" has left out only its last cells.
    const bool ends_early =
        !pieces.empty() && is_no_change(pieces.back().text) && pieces[0].from < head[0].to;
    const std::optional<Words> placed =
        is_aligned && !ends_early ? under_headings(pieces, head) : std::nullopt;
    if (!ends_early && pieces.size() == head.size() &&
        count_numeric(printout.lines[line]) == widest)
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
    if (joined(cells, "").find_first_of("=:") != std::string::npos) continue;  // a statement
    const Words& opened = grid.lines.emplace_back(with_vectors_opened(cells));
    if (2 * count_numeric(opened) > opened.size()) widest = std::max(widest, opened.size());
  }
  grid.head = vocabulary.head_of_width(widest);
  return grid;
}

Grid table_grid(const Printout& printout, const Vocabulary& vocabulary) {
  const std::optional<std::size_t> header = header_line(printout, vocabulary);
  return header ? headed_grid(printout, *header) : bare_grid(printout, vocabulary);
}

/// With its lines as columns, if it has names down its side. A short line lacks its first cells.
std::optional<Printout> turned(const Printout& printout) {
  constexpr std::size_t most_lines = 100;
  const auto is_named = [](const Words& cells) {
    return cells.size() > 2 && !looks_numeric(cells[0]) && count_numeric(cells) + 2 >= cells.size();
  };
  const std::vector<Words>& lines = printout.lines;
  if (lines.size() > most_lines || std::count_if(lines.begin(), lines.end(), is_named) < 2)
    return std::nullopt;
  const std::size_t columns = std::find_if(lines.begin(), lines.end(), is_named)->size();
  Printout other{std::vector<Words>(columns)};
  for (const Words& cells : lines) {
    const std::size_t lacking = columns - cells.size();
    for (std::size_t i = 0; lacking <= 1 && i < columns; ++i)
      other.lines[i].push_back(i < lacking ? "" : cells[i - lacking]);
  }
  return other;
}

}  // namespace

std::vector<Grid> grids_of(const Printout& printout, const Vocabulary& vocabulary) {
  std::vector<Grid> grids = {table_grid(printout, vocabulary), listed_grid(printout, vocabulary),
                             stated_grid(printout, vocabulary)};
  if (const std::optional<Printout> other = turned(printout))
    grids.insert(grids.end(), {table_grid(*other, vocabulary), listed_grid(*other, vocabulary)});
  grids.erase(std::remove_if(grids.begin() + 1, grids.end(),
                             [](const Grid& grid) { return grid.head.empty(); }),
              grids.end());
  return grids;
}

}  // namespace perceptrace
