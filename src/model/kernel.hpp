// The perceptron in its dual form, and the kernels that it can use.
//
// From a zero start, the weights are always a sum of rows: w = Σ αⱼ·tⱼ·xⱼ, with tⱼ row j's target
// as ±1. So z = Σ αⱼ·tⱼ·(xⱼ·x) + b, and the rows enter only through dot products. A kernel K(xⱼ, x)
// takes the place of that dot product.
#pragma once

#include <cmath>
#include <optional>

#include "model/perceptron.hpp"
#include "number/decimal.hpp"

namespace perceptrace {

/// (a·b + constant)^degree, which is plain a·b by default. With `gamma`, exp(−gamma·‖a − b‖²).
struct Kernel {
  int degree = 1;
  Decimal constant;
  std::optional<Decimal> gamma;

  bool is_linear() const { return !gamma && degree == 1 && constant == 0; }

  Decimal polynomial(const Decimal& dot_product) const {
    const Decimal base = dot_product + constant;
    Decimal power = base;
    for (int factors = 1; factors < degree; ++factors) power = power * base;
    return power;
  }
  double gaussian(const Decimal& squared_distance) const {
    return std::exp(-(*gamma * squared_distance).to_double());
  }
};

/// Meets one row. The neuron's weights are the αⱼ. `likeness` has tⱼ·K(xⱼ, x) for each row j, and
/// `own` has 1 for the row in hand and 0 for the others.
template <class Neuron, class Label>
auto learn_dual(Neuron& neuron, const auto& likeness, const auto& own, Label target,
                const auto& rate, const Rule& rule) {
  auto z = net_input(neuron, likeness);
  const Label y = step_function(z, rule.at_zero, rule.labels, target);
  const Label error = target - y;
  if (error != 0) {
    auto& [alpha, b] = neuron;
    alpha += rate * own;
    if (rule.learn_bias) b += rate * sign(error);  // On a mistake, that sign is t.
  }
  return Attempt<decltype(z), Label>{z, y, error, sign(error)};
}

}  // namespace perceptrace
