// Brings inputs of different sizes to a common one: x becomes (x − offset) ÷ spread, rounded.
#pragma once

#include <vector>

#include "number/matrix.hpp"

namespace perceptrace {

enum class Scale { none, minmax, standard };

struct Scaling {
  Scale method = Scale::none;
  int places = 0;
  std::vector<Decimal> offsets;
  std::vector<Decimal> spreads;

  Matrix apply(const Matrix& rows) const;
};

/// The least value and the range, or the mean and the population's standard deviation, of each
/// column. A constant column gets spread 1, as in scikit-learn.
Scaling fit_scaling(const Matrix& rows, Scale method, int places);

}  // namespace perceptrace
