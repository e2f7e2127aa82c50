#include "format/document.hpp"

#include <algorithm>
#include <numeric>

#include "message/text.hpp"

namespace perceptrace {

std::vector<std::size_t> column_widths(const Table& table) {
  std::vector<std::size_t> widths;
  for (const std::string& cell : table.head) widths.push_back(width(cell));
  for (const Cells& row : table.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width(row[i]));
  }
  return widths;
}

std::vector<std::vector<std::size_t>> bands(const Table& table, std::size_t room) {
  constexpr std::size_t gutter = 2;
  constexpr std::size_t least_for_prose = 30;
  std::vector<std::size_t> needs = column_widths(table);
  if (table.ends_in_prose) needs.back() = std::min(needs.back(), least_for_prose);
  const bool fits = std::accumulate(needs.begin(), needs.end(), gutter * needs.size()) <= room;
  std::vector<std::vector<std::size_t>> all;
  for (std::size_t next = table.key_columns; all.empty() || next < needs.size();) {
    std::vector<std::size_t>& band = all.emplace_back();
    std::size_t used = 0;
    const auto take = [&](std::size_t column) {
      band.push_back(column);
      used += gutter + needs[column];
    };
    for (std::size_t key = 0; key < table.key_columns; ++key) take(key);
    while (next < needs.size() &&
           (band.size() == table.key_columns ||
            (used + gutter + needs[next] <= room && (fits || next != table.second_half))))
      take(next++);
  }
  return all;
}

}  // namespace perceptrace
