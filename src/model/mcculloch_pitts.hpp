// McCulloch and Pitts's neuron (1943): weights and a threshold that a person chooses, for good.
// Its bias is minus that threshold.
#pragma once

#include "model/neuron.hpp"

namespace perceptrace {

template <class Number>
struct Firing {
  Number z;
  Number y;
};

template <class Neuron, class Number>
Firing<Number> fire(const Neuron& neuron, const std::vector<Number>& x, AtZero at_zero,
                    Labels labels) {
  const Number z = net_input(neuron, x);
  return {z, step_function(z, at_zero, labels, labels.fire)};
}

/// Above 0 where any of the vetoing inputs is on.
template <class Number>
Number veto_of(const std::vector<std::size_t>& vetoing, const std::vector<Number>& x) {
  Number veto = 0;
  for (const std::size_t input : vetoing) veto += x[input] * x[input];
  return veto;
}

/// Under a veto the neuron rests, whatever its sum.
inline int unless_vetoed(int veto_sign, int y, Labels labels) {
  return veto_sign > 0 ? labels.rest : y;
}

}  // namespace perceptrace
