// Weights and a bias as plain values: the line w·x + b = 0, or its like in more dimensions.
#pragma once

#include <vector>

#include "number/decimal.hpp"

namespace perceptrace {

/// −1, 0 or 1
template <class Number>
requires std::is_arithmetic_v<Number>
int sign(Number value) {
  if (value > 0) return 1;
  return value < 0 ? -1 : 0;
}
inline int sign(const Decimal& value) { return value.sign(); }

/// Σ aᵢ·bᵢ, summed from the left.
template <class Number>
Number dot(const std::vector<Number>& a, const std::vector<Number>& b) {
  Number sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
  return sum;
}

inline std::vector<double> to_doubles(const std::vector<Decimal>& values) {
  std::vector<double> nearest;
  for (const Decimal& value : values) nearest.push_back(value.to_double());
  return nearest;
}

struct Line {
  std::vector<Decimal> weights;
  Decimal bias;

  Decimal z(const std::vector<Decimal>& x) const { return dot(weights, x) + bias; }
  /// With no weight but 0, z is the same everywhere and there is no line to draw.
  bool is_flat() const { return dot(weights, weights).sign() == 0; }
  bool is_zero() const { return is_flat() && bias.sign() == 0; }
  bool operator==(const Line&) const = default;
};

}  // namespace perceptrace
