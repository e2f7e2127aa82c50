// Sums a neuron's weights over all its steps, at the cost of one more addition for each update.
//
// A change that is made after c steps is missing from the first c of the T sets of weights. So
// their sum is T × the last set − Σ c × change. That last term is the lag.
#pragma once

#include "number/line.hpp"
#include "number/matrix.hpp"

namespace perceptrace {

/// `Weights` is ExactWeights or DoubleWeights.
template <class Weights>
struct Averaging {
  Averaging(const Matrix& rows, const Decimal& rate)
      : lag(Line{std::vector<Decimal>(rows.columns()), 0}, rows, rate) {}

  Line sums(const Weights& last, std::int64_t steps) const {
    Line total = last.line();
    const Line late = lag.line();
    for (std::size_t i = 0; i < total.weights.size(); ++i)
      total.weights[i] = total.weights[i] * steps - late.weights[i];
    total.bias = total.bias * steps - late.bias;
    return total;
  }

  Weights lag;
};

/// Weights whose changes also go into a lag, if there is one. With no weights, changes are dropped.
template <class Weights>
struct Tapped {
  using Number = typename Weights::Number;

  Weights* weights = nullptr;
  Averaging<Weights>* averaging = nullptr;
  const std::int64_t* steps_before = nullptr;

  auto side(std::size_t row) const { return weights->side(row); }
  Number z(std::size_t row) const { return weights->z(row); }
  void add(const Number& step, std::size_t row) {
    if (weights != nullptr) weights->add(step, row);
    if (averaging != nullptr) averaging->lag.add(late(step), row);
  }
  void add_to_bias(const Number& step) {
    if (weights != nullptr) weights->add_to_bias(step);
    if (averaging != nullptr) averaging->lag.add_to_bias(late(step));
  }

 private:
  Number late(const Number& step) const { return step * static_cast<Number>(*steps_before); }
};

}  // namespace perceptrace
