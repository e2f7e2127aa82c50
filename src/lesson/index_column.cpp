#include "lesson/index_column.hpp"

#include <algorithm>
#include <set>

#include "message/text.hpp"

namespace perceptrace {
namespace {

bool names_an_index(std::string_view written) {
  const std::string name = folded(written);
  constexpr std::array<std::string_view, 11> usual = {
      "id", "index", "idx", "#", "no.", "row.names", "rownames", "rowid", "序号", "编号", "学号"};
  return std::find(usual.begin(), usual.end(), name) != usual.end() ||
         name.starts_with("unnamed: 0") || name.ends_with("_id") || name.ends_with(" id") ||
         (written.ends_with("Id") && written.size() > 2);
}

/// Whether the first column is a long count from 0 or 1.
bool counts_the_rows(const DataTable& table) {
  constexpr std::size_t convincing = 8;
  const std::size_t first = table.cell(0, 0) == "0" ? 0 : 1;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (table.cell(row, 0) != std::to_string(first + row)) return false;
  }
  return table.rows() >= convincing;
}

/// Serial numbers are long, nearly all different and in rising batches, beside short inputs.
bool starts_with_serial_numbers(const DataTable& table) {
  constexpr std::size_t digits = 5;
  const auto is_long = [](std::string_view text) {
    return std::min(text.find_first_not_of("0123456789"), text.size()) >= digits;
  };
  using Serial = std::pair<std::size_t, std::string_view>;  // The length first orders it by value.
  std::set<Serial> seen;
  Serial last;
  std::string_view last_class;
  std::size_t falls = 0;
  Row cells;
  const std::size_t sampled = std::min<std::size_t>(table.rows(), 1000);
  for (std::size_t row = 0; row < sampled; ++row) {
    table.read(row, cells);
    if (cells[0].kind != CellKind::whole || !is_long(cells[0]) ||
        std::any_of(cells.begin() + 1, cells.end(), is_long))
      return false;
    const Serial serial(cells[0].size(), cells[0]);
    const bool same_class = std::exchange(last_class, cells.back()) == cells.back();
    falls += serial < std::exchange(last, serial) && same_class ? 1 : 0;
    seen.insert(serial);
  }
  // One that never falls within a class may well be sorted by a real input, such as a price.
  const bool in_batches = falls >= std::max<std::size_t>(5, sampled / 100) && falls < sampled / 8;
  return 10 * seen.size() >= 9 * sampled && in_batches;
}

}  // namespace

bool is_index(const DataTable& table, std::size_t column) {
  const Layout& layout = table.layout();
  const std::string& written = layout.names[column];
  if (layout.has_header) return names_an_index(written) || (column == 0 && written.empty());
  return column == 0 && layout.names.size() >= 3 &&
         (counts_the_rows(table) || starts_with_serial_numbers(table));
}

}  // namespace perceptrace
