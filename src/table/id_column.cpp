#include "table/id_column.hpp"

#include <algorithm>
#include <set>

#include "message/text.hpp"

namespace perceptrace {
namespace {

/// "PetId", "pet_id" and "Pet ID" are all pet, id.
Words words_in_name(std::string_view heading) {
  std::string spaced;
  for (const char byte : heading) {
    const bool follows_small = !spaced.empty() && spaced.back() >= 'a' && spaced.back() <= 'z';
    if (follows_small && byte >= 'A' && byte <= 'Z') spaced += ' ';
    spaced += std::string_view("_-.:/()").find(byte) != std::string_view::npos ? ' ' : byte;
  }
  Words words = split(folded(spaced), " ");
  std::erase(words, "");
  return words;
}

/// "visits #" and "NO" may head amounts, where "patient no" heads ids.
bool may_be_a_count(std::string_view heading) {
  const Words words = words_in_name(heading);
  return !words.empty() && has({"no", "nr", "#"}, words.back()) &&
         !has({"sl", "s", "sr", "serial", "roll"}, words.front());
}

/// What the first rows of a column hold.
struct Run {
  std::size_t rows = 0;
  std::size_t distinct = 0;
  std::size_t steps_of_one = 0;
  std::size_t falls = 0;
  bool has_fractions = false;
  Decimal least;

  Run(const DataTable& table, std::size_t column) {
    constexpr std::size_t sampled_rows = 1000;
    std::set<std::string_view> seen;
    Decimal last;
    for (std::size_t row = 0; row < std::min(table.rows(), sampled_rows); ++row) {
      const Cell cell = table.cell(row, column);
      if (cell.kind == CellKind::missing) continue;
      const Decimal value = read_cell(cell, cell.kind == CellKind::comma ? ',' : '.').value;
      has_fractions |= value.trimmed().places() > 0 && cell.kind < CellKind::maybe_point;
      if (rows > 0 && value == last + 1) ++steps_of_one;
      if (rows > 0 && value < last) ++falls;
      if (rows == 0 || value < least) least = value;
      last = value;
      seen.insert(cell);
      ++rows;
    }
    distinct = seen.size();
  }

  bool counts_the_rows() const { return rows >= 3 && steps_of_one + 1 == rows; }
  /// Serial numbers are long, nearly all different, and come in several rising batches.
  bool is_serial() const {
    return least >= 10'000 && 10 * distinct >= 9 * rows && falls >= 5 && 8 * falls < rows;
  }
};

}  // namespace

IsId names_an_id(std::string_view heading) {
  const Words words = words_in_name(heading);
  if (words.empty()) return IsId::no;
  const std::string whole = joined(words, "");
  if (words.front() == "id" || has({"id", "idx", "no", "nr", "#"}, words.back()) ||
      has({"index", "rownames", "rowid", "rownumber", "serial", "serialnumber", "slno", "sno",
           "rollno", "studentid", "序号", "编号", "学号"},
          whole) ||
      whole.starts_with("unnamed0"))
    return IsId::yes;
  const bool may_be = whole.ends_with("id") || has({"number", "num", "row"}, words.back());
  return may_be ? IsId::perhaps : IsId::no;
}

IsId is_id(const DataTable& table, std::size_t column) {
  const std::string& heading = table.layout().names[column];
  const bool is_unnamed_first = column == 0 && heading.empty();
  // pandas and R leave their index without a heading, and that is its name.
  const IsId by_name = !is_unnamed_first           ? names_an_id(heading)
                       : table.layout().has_header ? IsId::yes
                                                   : IsId::perhaps;
  if (by_name == IsId::no || table.holds(column) == DataTable::Holds::nothing) return IsId::no;
  if (table.holds(column) == DataTable::Holds::text)
    return by_name == IsId::yes ? IsId::yes : IsId::no;

  const Run run(table, column);
  if (run.has_fractions) return IsId::no;
  if (by_name == IsId::perhaps)
    return run.counts_the_rows() || run.is_serial() ? IsId::perhaps : IsId::no;
  if (run.distinct <= 2 && run.distinct < run.rows) return IsId::no;  // has_id is a yes or a no.
  if (may_be_a_count(heading) && run.falls > 0 && run.least < 100)
    return run.distinct == run.rows ? IsId::perhaps : IsId::no;
  return 2 * run.distinct >= run.rows ? IsId::yes : IsId::perhaps;
}

}  // namespace perceptrace
