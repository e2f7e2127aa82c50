// Rows of exact decimals, packed as the narrowest integers that hold them all.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <variant>
#include <vector>

#include "number/decimal.hpp"
#include "number/kernels.hpp"

namespace perceptrace {

/// Rows by their indices, in the order in which they are met.
using RowOrder = std::span<const std::uint32_t>;

class Matrix {
 public:
  Matrix() = default;
  explicit Matrix(std::size_t columns, std::size_t expected_rows = 0);

  /// Adds the next cell, filling each row from the left.
  void append(const Decimal& cell) {
    if (!append_narrow(cell)) append_any(cell);
  }
  void append_rows(const Matrix& more);
  /// Just those rows and columns.
  Matrix part(RowOrder rows, const std::vector<std::size_t>& columns) const;

  std::size_t columns() const { return columns_; }
  std::size_t rows() const { return columns_ == 0 ? 0 : size_ / columns_; }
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
  /// Starts to fetch a row that will soon be needed.
  void prefetch(std::size_t row) const;
  /// The dot product of a row with one of another matrix that has as many columns.
  Decimal dot(std::size_t row, const Matrix& other, std::size_t other_row) const;
  /// total += factor × row
  void add_row_to(std::span<Decimal> total, const Decimal& factor, std::size_t row) const;

 private:
  /// Nearly every cell of a table has no more places, and is no larger, than one before it.
  bool append_narrow(const Decimal& cell) {
    static constexpr std::array<std::int64_t, 7> tens = {1,      10,      100,      1000,
                                                         10'000, 100'000, 1'000'000};
    auto* cells = std::get_if<0>(&cells_);
    const auto shift = static_cast<std::size_t>(places_ - cell.places());
    const auto written = static_cast<std::int32_t>(cell.units());
    if (cells == nullptr || shift >= tens.size() || !cell.is_short() || written != cell.units())
      return false;
    const std::int64_t units = written * tens[shift];
    if (std::abs(units) > largest_ || size_ + kernels::lanes > cells->size()) return false;
    (*cells)[size_++] = static_cast<std::int32_t>(units);
    return true;
  }
  void append_any(const Decimal& cell);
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
inline std::uint64_t mix(std::uint64_t fingerprint, std::string_view text) {
  for (const char byte : text) fingerprint = mix(fingerprint, static_cast<unsigned char>(byte));
  return fingerprint;
}

}  // namespace perceptrace
