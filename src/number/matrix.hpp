// Rows of exact decimals, packed as the narrowest integers that hold them all.
#pragma once

#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "number/decimal.hpp"

namespace perceptrace {

class Matrix {
 public:
  Matrix() = default;
  explicit Matrix(std::size_t columns, std::size_t expected_rows = 0);

  static Matrix of_row(const std::vector<Decimal>& cells);

  /// Adds the next cell, filling each row from the left.
  void append(const Decimal& cell);
  void append_rows(const Matrix& more);

  std::size_t columns() const { return columns_; }
  std::size_t rows() const { return size_ / columns_; }
  Decimal at(std::size_t row, std::size_t column) const;
  std::vector<Decimal> row(std::size_t row) const;
  /// Every cell as its nearest double, row after row.
  std::vector<double> to_doubles() const;
  /// Changes with any value, and not with how the values were written.
  std::uint64_t fingerprint() const;

  // What fast arithmetic needs to know.

  /// No cell has more places than this.
  int places() const { return places_; }
  /// The cells in units of 10^−places(), or null where 32 bits do not hold them. They are
  /// followed by enough padding for the kernels.
  const std::int32_t* narrow() const;
  /// No cell is further from 0 than this many units. Meant for narrow cells.
  std::int64_t largest_units() const { return static_cast<std::int64_t>(largest_); }
  /// Every cell's estimate(), row after row. Made on first use.
  const std::vector<double>& estimates() const;
  /// total += factor × row
  void add_row_to(std::span<Decimal> total, const Decimal& factor, std::size_t row) const;

 private:
  void make_room_for(const Decimal& cell);
  template <class Cell>
  void push(std::vector<Cell>& cells, Cell cell);
  /// Calls `visit` with each cell in turn.
  template <class Visitor>
  void for_each(const Visitor& visit) const;

  std::size_t columns_ = 1;
  std::size_t size_ = 0;
  std::size_t expected_ = 0;
  int places_ = 0;
  Int128 largest_ = 0;
  std::variant<std::vector<std::int32_t>, std::vector<std::int64_t>, std::vector<Int128>,
               std::vector<Decimal>>
      cells_;
  mutable std::vector<double> estimates_;
};

/// Folds one more word into a fingerprint.
inline std::uint64_t mix(std::uint64_t fingerprint, std::uint64_t word) {
  const std::uint64_t product = (fingerprint ^ word) * 0x9E3779B97F4A7C15U + 1;
  return product ^ (product >> 32U);
}

}  // namespace perceptrace
