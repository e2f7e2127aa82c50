// The rows that a dual perceptron weighs, and how it compares another row with them.
//
// An exact kernel is slow, so z is first found in doubles, with a bound on its error. That settles
// nearly every sign, and the rest are worked out in full.
#pragma once

#include "model/kernel.hpp"
#include "number/line.hpp"
#include "number/matrix.hpp"

namespace perceptrace {

class Examples {
 public:
  Examples(Kernel kernel, Matrix x, std::vector<int> t);

  const Kernel kernel;
  const Matrix x;
  const std::vector<int> t;  // their targets, as ±1

  /// K between row j and a row of `other`. `Number` is Decimal, or double for a Gaussian kernel.
  template <class Number>
  Number between(std::size_t j, const Matrix& other, std::size_t row) const {
    const Decimal product = x.dot(j, other, row);
    if constexpr (std::is_same_v<Number, double>) {
      return kernel.gaussian(lengths_[j] + other.dot(row, other, row) - product * 2);
    } else {
      return kernel.polynomial(product);
    }
  }
  /// The sign of z on a row of `other`, worked out just as a trace does it.
  int side(const Line& dual, const Matrix& other, std::size_t row) const;

  // In doubles. A point has as many numbers as a row.
  const double* point(std::size_t row) const { return &x.estimates()[row * x.columns()]; }
  double estimate(std::size_t j, const double* point) const;
  /// estimate(j, point) is within doubt(j's point) × doubt(point) of K.
  double doubt(const double* point) const;

 private:
  std::vector<Decimal> lengths_;  // squared
  double gamma_;
  double constant_;
};

/// Whether the true z is sure to have the sign of this estimate. `terms` is how many were added up,
/// and `doubt` the sum of their α × doubt × doubt.
bool is_clear_of_zero(double z, double bias, double doubt, std::size_t terms);

}  // namespace perceptrace
