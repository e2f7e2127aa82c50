// A neuron's weights and bias in doubles, rounding just as a student's own program does.
#pragma once

#include <memory>
#include <vector>

#include "number/matrix.hpp"
#include "number/numbers.hpp"

namespace perceptrace {

/// Has the operations of ExactWeights, so that one learning rule serves both.
class DoubleWeights {
 public:
  using Number = double;
  static double number(const Decimal& value) { return value.to_double(); }

  DoubleWeights(const Line& start, const Matrix& rows, const Decimal& rate = 1);

  /// The terms are summed from the left, and the bias last.
  double z(std::size_t row) const;
  int side(std::size_t row) const { return sign(z(row)); }
  void add(double step, std::size_t row);
  void add_to_bias(double step) { bias_ += step; }
  void take(DoubleWeights& other);

  double x(std::size_t row, std::size_t i) const { return (*cells_)[row * weights_.size() + i]; }
  double weight(std::size_t i) const { return weights_[i]; }
  double bias() const { return bias_; }
  Line line() const;
  std::uint64_t fingerprint() const;

 private:
  std::shared_ptr<const std::vector<double>> cells_;
  std::vector<double> weights_;
  double bias_;
};

}  // namespace perceptrace
