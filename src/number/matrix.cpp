#include "number/matrix.hpp"

#include <algorithm>
#include <limits>

namespace perceptrace {
namespace {

Decimal unpack(Int128 units, int places) { return Decimal::of_units(units, places); }
const Decimal& unpack(const Decimal& cell, int /*places*/) { return cell; }

/// The value as a whole count of 10^−places.
Decimal count_of(const Decimal& value, int places) {
  return value * Decimal::power_of_ten(places - value.places());
}

template <class Cell>
Cell pack(const Decimal& value, int places) {
  if constexpr (std::is_same_v<Cell, Decimal>) {
    return value;
  } else {
    return static_cast<Cell>(count_of(value, places).units());
  }
}

}  // namespace

Matrix::Matrix(std::size_t columns, std::size_t expected_rows)
    : columns_(columns), expected_(columns * expected_rows) {}

template <class Cell>
void Matrix::push(std::vector<Cell>& cells, Cell cell) {
  if (size_ + kernels::lanes > cells.size())
    cells.resize(std::max(expected_, size_ + size_ / 2) + kernels::lanes);
  cells[size_++] = std::move(cell);
}

template <class Visitor>
void Matrix::for_each(const Visitor& visit) const {
  std::visit(
      [&](const auto& cells) {
        for (std::size_t i = 0; i < size_; ++i) visit(unpack(cells[i], places_));
      },
      cells_);
}

void Matrix::append_any(const Decimal& cell) {
  Int128 units = 0;
  if (cell.places() <= places_ && cell.count_in(places_, units) && units <= largest_ &&
      -units <= largest_) {
    if (auto* narrow = std::get_if<0>(&cells_))
      return push(*narrow, static_cast<std::int32_t>(units));
    if (auto* middling = std::get_if<1>(&cells_))
      return push(*middling, static_cast<std::int64_t>(units));
    if (auto* wide = std::get_if<2>(&cells_)) return push(*wide, units);
  }
  make_room_for(cell);
  std::visit([&]<class Cell>(std::vector<Cell>& cells) { push(cells, pack<Cell>(cell, places_)); },
             cells_);
}

void Matrix::append_rows(const Matrix& more) {
  auto* narrow = std::get_if<0>(&cells_);
  if (narrow == nullptr || more.narrow() == nullptr || places_ != more.places_) {
    return more.for_each([this](const Decimal& cell) { append(cell); });
  }
  narrow->resize(std::max(narrow->size(), size_ + more.size_ + kernels::lanes));
  std::copy_n(more.narrow(), more.size_, narrow->data() + size_);
  size_ += more.size_;
  largest_ = std::max(largest_, more.largest_);
}

Matrix Matrix::part(RowOrder rows, const std::vector<std::size_t>& columns) const {
  Matrix kept(columns.size(), rows.size());
  for (const std::uint32_t row : rows) {
    for (const std::size_t column : columns) kept.append(at(row, column));
  }
  return kept;
}

/// Repacks the cells where this one has more places, or needs more bits.
void Matrix::make_room_for(const Decimal& cell) {
  const int places = std::max(places_, cell.places());
  const Decimal so_far = count_of(Decimal::of_units(largest_, places_), places);
  const Decimal size = count_of(abs(cell), places);
  largest_ = std::max(so_far.units(), size.units());

  const auto repack = [&]<class Cell>(std::vector<Cell> packed) {
    const bool still_right = std::is_same_v<Cell, Decimal> || places == places_;
    if (still_right && std::holds_alternative<std::vector<Cell>>(cells_)) return;
    packed.reserve(std::max(expected_, size_ + size_ / 2) + kernels::lanes);
    for (std::size_t i = 0; i < size_; ++i) {
      packed.push_back(pack<Cell>(at(i / columns_, i % columns_), places));
    }
    cells_ = std::move(packed);
  };
  if (cells_.index() == 3 || !so_far.is_short() || !size.is_short()) {
    repack(std::vector<Decimal>());
  } else if (largest_ > std::numeric_limits<std::int64_t>::max()) {
    repack(std::vector<Int128>());
  } else if (largest_ > std::numeric_limits<std::int32_t>::max()) {
    repack(std::vector<std::int64_t>());
  } else {
    repack(std::vector<std::int32_t>());
  }
  places_ = places;
}

Decimal Matrix::at(std::size_t row, std::size_t column) const {
  return std::visit(
      [&](const auto& cells) -> Decimal { return unpack(cells[row * columns_ + column], places_); },
      cells_);
}

std::vector<Decimal> Matrix::row(std::size_t row) const {
  std::vector<Decimal> cells(columns_);
  for (std::size_t i = 0; i < columns_; ++i) cells[i] = at(row, i);
  return cells;
}

const std::int32_t* Matrix::narrow() const {
  const auto* cells = std::get_if<0>(&cells_);
  return cells != nullptr ? cells->data() : nullptr;
}

std::vector<double> Matrix::to_doubles() const {
  std::vector<double> values;
  values.reserve(size_);
  for_each([&](const Decimal& cell) { values.push_back(cell.to_double()); });
  return values;
}

const std::vector<double>& Matrix::estimates() const {
  if (estimates_.size() == size_) return estimates_;
  estimates_.clear();
  estimates_.reserve(size_);
  for_each([&](const Decimal& cell) { estimates_.push_back(cell.estimate()); });
  return estimates_;
}

std::uint64_t Matrix::fingerprint() const {
  std::uint64_t fingerprint = mix(columns_, static_cast<std::uint64_t>(places_));
  for_each([&](const Decimal& cell) { fingerprint = mix(fingerprint, cell.low_bits(places_)); });
  return fingerprint;
}

void Matrix::prefetch(std::size_t row) const {
  constexpr std::size_t cache_line = 64;
  const auto bytes = std::visit(
      [&](const auto& cells) {
        return std::as_bytes(std::span(cells).subspan(row * columns_, columns_));
      },
      cells_);
  for (std::size_t at = 0; at < bytes.size(); at += cache_line) __builtin_prefetch(&bytes[at]);
  __builtin_prefetch(&bytes.back());
}

Decimal Matrix::dot(std::size_t row, const Matrix& other, std::size_t other_row) const {
  const std::int32_t* a = narrow();
  const std::int32_t* b = other.narrow();
  if (a == nullptr || b == nullptr) {
    Decimal total;
    for (std::size_t i = 0; i < columns_; ++i) total += at(row, i) * other.at(other_row, i);
    return total;
  }
  Int128 sum = 0;
  for (std::size_t i = 0; i < columns_; ++i) {
    const std::int64_t product = std::int64_t{a[row * columns_ + i]} * b[other_row * columns_ + i];
    sum += product;
  }
  return Decimal::of_units(sum, places_ + other.places_);
}

void Matrix::add_row_to(std::span<Decimal> total, const Decimal& factor, std::size_t row) const {
  const auto add = [&]<class Cell>(const std::vector<Cell>& cells) {
    const Cell* x = cells.data() + row * columns_;
    if constexpr (!std::is_same_v<Cell, Decimal>) {
      // One look at the largest cell shows whether every product is short.
      if (factor.is_short() && (factor * Decimal::of_units(largest_, 0)).is_short()) {
        const Int128 units = factor.units();
        const int places = factor.places() + places_;
        for (std::size_t i = 0; i < total.size(); ++i) total[i].add_units(units * x[i], places);
        return;
      }
    }
    for (std::size_t i = 0; i < total.size(); ++i) total[i] += factor * unpack(x[i], places_);
  };
  std::visit(add, cells_);
}

}  // namespace perceptrace
