// Weights of any length. A copy in doubles, with a bound on its error, settles nearly every sign.
#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "number/line.hpp"
#include "number/matrix.hpp"

namespace perceptrace {

/// A double that is no further than `doubt` from the number that it stands for.
struct Rough {
  double value = 0;
  double doubt = 0;

  static Rough of(const Decimal& number) {
    const double value = number.estimate();
    return {value, std::abs(value) * 1e-14 + 1e-300};
  }
};

class WideWeights {
 public:
  WideWeights(Line line, const Matrix& rows);

  Rough rough_z(std::size_t row) const;
  /// The sign of z for a row. Always the exact one.
  int side(std::size_t row) const;
  /// w += step × row
  void add(const Decimal& step, std::size_t row);
  void add_to_bias(const Decimal& step);
  const Line& line() const;

 private:
  /// The weights and then the bias, in doubles.
  struct Estimate {
    std::vector<double> values;
    double reach = 0;  // No value is further from 0 than this,
    double drift = 0;  // nor further from the truth than this.
  };
  static Estimate estimate(const Line& line);

  /// The last addition to the exact weights waits, while its row is fetched from memory.
  struct Owed {
    Decimal step;
    std::size_t row;
  };
  void settle() const;

  mutable Line line_;
  mutable std::optional<Owed> owed_;
  const Matrix* rows_;
  const double* cells_;
  double largest_cell_ = 1;  // at least the bias's constant input
  mutable Estimate estimate_;
};

}  // namespace perceptrace
