// Sums a neuron's weights over all its steps, at the cost of one addition for each update.
//
// A change that is made after c steps is missing from the first c of the T sets of weights. So
// their sum is T × the last set − Σ c × change. That last term is the lag. Every change is rate ×
// push × a row, so it is enough to note Σ c × push for each row.
#pragma once

#include <utility>
#include "number/line.hpp"
#include "number/matrix.hpp"

namespace perceptrace {

class Averaging {
 public:
  Averaging(const Matrix& rows, bool learns_bias)
      : rows_(&rows),
        learns_bias_(learns_bias),
        noted_(rows.rows()),
        lag_{std::vector<Decimal>(rows.columns()), 0} {}

  void note(std::size_t row, int push, std::int64_t steps_before) {
    noted_[row] += Int128{steps_before} * push;
  }

  /// Takes what has been noted into the lag. It must be called before the rate changes.
  void settle(const Decimal& rate) {
    for (std::size_t row = 0; row < noted_.size(); ++row) {
      if (noted_[row] == 0) continue;
      const Decimal factor = Decimal::of_units(std::exchange(noted_[row], 0), 0) * rate;
      rows_->add_row_to(lag_.weights, factor, row);
      if (learns_bias_) lag_.bias += factor;
    }
  }

  Line sums(Line last, std::int64_t steps, const Decimal& rate) {
    settle(rate);
    for (std::size_t i = 0; i < last.weights.size(); ++i)
      last.weights[i] = last.weights[i] * steps - lag_.weights[i];
    last.bias = last.bias * steps - lag_.bias;
    return last;
  }

 private:
  const Matrix* rows_;
  bool learns_bias_;
  std::vector<Int128> noted_;  // by row
  Line lag_;
};

}  // namespace perceptrace
