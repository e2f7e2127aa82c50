// The perceptron with a margin. A right answer is not enough: z must also be well clear of 0.
#pragma once

#include "model/perceptron.hpp"

namespace perceptrace {

/// y, given z. An undecided neuron answers 0 all through the band from −margin to margin.
template <class Number>
int step_with_band(const Number& z, const Number& margin, const Rule& rule, int target) {
  if (rule.at_zero == AtZero::undecided && z <= margin && -z <= margin) return 0;
  return step_function(z, rule.at_zero, rule.labels, target);
}

/// Meets one row, as learn() does.
template <class Neuron, class Label>
auto learn_with_margin(const Neuron& neuron, Neuron& corrected, const auto& x, Label target,
                       const auto& rate, const auto& margin, const Rule& rule) {
  const auto answer = [rule](const auto& z, const auto& margin, const auto& target) {
    return step_with_band(z, margin, rule, target > 0 ? rule.labels.fire : rule.labels.rest);
  };
  // A mistake pushes as ever. A right answer pushes by t, the target as ±1, if t·z ≤ margin.
  const auto push_for = [rule](const auto& z, const auto& margin, const auto& target,
                               const auto& error) {
    const int t = target > 0 ? 1 : -1;
    if (error == 0) return t * z <= margin ? t : 0;
    return rule.update == Update::error && error == 2 * t ? 2 * t : t;
  };

  auto z = net_input(neuron, x);
  const Label y = decide(answer, z, margin, target);
  const Label error = target - y;
  const Label push = decide(push_for, z, margin, target, error);
  if (push != 0) {
    auto& [w, b] = corrected;
    w += rate * push * x;
    if (rule.learn_bias) b += rate * push;
  }
  return Attempt<decltype(z), Label>{z, y, error, push};
}

}  // namespace perceptrace
