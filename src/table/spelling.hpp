// How a column writes its numbers, which settles whether 1.200 is a thousand and more.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "table/sheet.hpp"

namespace perceptrace {

/// How many cells of each kind a column, or a whole file, has.
struct Tally {
  std::array<std::size_t, cell_kinds> by_kind{};
  std::size_t percentages = 0;

  void add(const Cell& cell) {
    ++by_kind[static_cast<std::size_t>(cell.kind)];
    const bool ends_in_a_digit = cell.is_value() && cell.back() >= '0' && cell.back() <= '9';
    if (cell.is_value() && !ends_in_a_digit && is_percentage(cell)) ++percentages;
  }
  Tally& operator+=(const Tally& more);
  std::size_t operator[](CellKind kind) const { return by_kind[static_cast<std::size_t>(kind)]; }
};

class Spelling {
 public:
  Spelling() = default;
  /// A column's own cells decide. Where they show nothing, the rest of the file does, and the
  /// `example` of the same column in the table that a model was trained on.
  Spelling(const Tally& own, const Tally& file, char separator, std::string_view example = "");

  char decimal_mark() const { return decimal_mark_; }
  /// Whether a cell of this kind contradicts its column, or is left unsettled by it.
  bool doubts(CellKind kind) const { return doubted_[static_cast<std::size_t>(kind)]; }
  /// Nothing where no table before this one has a say.
  std::optional<bool> in_percent() const { return in_percent_; }
  /// A number spelt this way, such as "1.5", "1.234,5" or "1%".
  std::string example() const;

 private:
  void doubt(CellKind kind) { doubted_[static_cast<std::size_t>(kind)] = true; }

  char decimal_mark_ = '.';
  bool shows_its_mark_ = false;
  std::optional<bool> in_percent_;
  std::array<bool, cell_kinds> doubted_{};
};

}  // namespace perceptrace
