#include "lesson/scaling.hpp"

#include <utility>

namespace perceptrace {
namespace {

using OffsetsAndSpreads = std::pair<std::vector<Decimal>, std::vector<Decimal>>;

OffsetsAndSpreads ranges(const Matrix& rows) {
  std::vector<Decimal> least = rows.row(0);
  std::vector<Decimal> most = least;
  for (std::size_t row = 1; row < rows.rows(); ++row) {
    for (std::size_t i = 0; i < rows.columns(); ++i) {
      const Decimal cell = rows.at(row, i);
      if (cell < least[i]) least[i] = cell;
      if (cell > most[i]) most[i] = cell;
    }
  }
  for (std::size_t i = 0; i < most.size(); ++i) most[i] += -least[i];
  return {least, most};
}

/// Neither a mean nor a deviation need end, so both are cut well past the places of the result.
OffsetsAndSpreads deviations(const Matrix& rows, int digits) {
  std::vector<Decimal> sums(rows.columns());
  std::vector<Decimal> squares(rows.columns());
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    for (std::size_t i = 0; i < rows.columns(); ++i) {
      const Decimal cell = rows.at(row, i);
      sums[i] += cell;
      squares[i] += cell * cell;
    }
  }
  const Decimal count = rows.rows();
  OffsetsAndSpreads fitted;
  for (std::size_t i = 0; i < rows.columns(); ++i) {
    const Decimal variance =
        ratio(squares[i] * count - sums[i] * sums[i], count * count, 2 * digits);
    const Decimal deviation = square_root(variance, digits);
    const int places = variance == 0 ? rows.places() : digits - deviation.magnitude();
    fitted.first.push_back(quotient(sums[i], count, places).trimmed());
    fitted.second.push_back(deviation);
  }
  return fitted;
}

}  // namespace

Scaling fit_scaling(const Matrix& rows, Scale method, int places) {
  auto [offsets, spreads] = method == Scale::minmax ? ranges(rows) : deviations(rows, places + 12);
  for (Decimal& spread : spreads) {
    if (spread == 0) spread = 1;
  }
  return {method, places, offsets, spreads};
}

Matrix Scaling::apply(const Matrix& rows) const {
  Matrix scaled(rows.columns(), rows.rows());
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    for (std::size_t i = 0; i < rows.columns(); ++i) {
      scaled.append(quotient(rows.at(row, i) - offsets[i], spreads[i], places));
    }
  }
  return scaled;
}

}  // namespace perceptrace
