// Hebb's rule (1949): where an input and the output are active together, their link grows. While it
// learns, a teacher holds the output at the target.
#pragma once

#include "model/neuron.hpp"

namespace perceptrace {

/// Meets one row, and changes every weight. Unlike the perceptron, it never looks at its own
/// answer.
template <class Neuron>
void associate(Neuron& neuron, const auto& x, const auto& target, const auto& rate,
               bool learn_bias) {
  auto& [w, b] = neuron;
  w += rate * target * x;
  if (learn_bias) b += rate * target;
}

}  // namespace perceptrace
