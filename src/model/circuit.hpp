// Layers of McCulloch-Pitts neurons, wired by hand. Each layer's answers are the next one's inputs.
#pragma once

#include "model/mcculloch_pitts.hpp"

namespace perceptrace {

/// What each neuron of each layer makes of the row x.
template <class Neuron, class Number>
std::vector<std::vector<Firing<Number>>> fire_layers(const std::vector<std::vector<Neuron>>& layers,
                                                     std::vector<Number> x, AtZero at_zero,
                                                     Labels labels) {
  std::vector<std::vector<Firing<Number>>> firings;
  for (const std::vector<Neuron>& layer : layers) {
    firings.emplace_back();
    for (const Neuron& neuron : layer) firings.back().push_back(fire(neuron, x, at_zero, labels));
    x.clear();
    for (const Firing<Number>& firing : firings.back()) x.push_back(firing.y);
  }
  return firings;
}

}  // namespace perceptrace
