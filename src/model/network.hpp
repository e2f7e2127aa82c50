// A network of smooth units, and backpropagation (Rumelhart, Hinton and Williams, 1986).
//
//   forward    z = Σ wᵢ·inputᵢ + b and a = f(z), layer by layer
//   backward   δ = ∂loss/∂z for every unit, from the last layer to the first
//   gradient   ∂loss/∂wᵢ = δ·inputᵢ
//
// No weight changes until all three are done, so every gradient belongs to the same weights.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/activation.hpp"
#include "model/firing.hpp"
#include "model/optimizer.hpp"

namespace perceptrace {

struct Unit {
  std::vector<double> weights;
  double bias = 0;
  bool operator==(const Unit&) const = default;
};

struct Layer {
  Activation activation = Activation::sigmoid;
  std::vector<Unit> units;
  bool operator==(const Layer&) const = default;
};
using Layers = std::vector<Layer>;

struct Network {
  Layers start;
  Loss loss = Loss::half_squared;
  Optimizer optimizer;
  bool learn_bias = true;
  bool batch = false;
  std::optional<double> goal;
};

/// What one layer worked out for one row, unit by unit.
struct LayerPass {
  std::vector<double> z;
  std::vector<double> a;
  std::vector<double> delta;
};
using Passes = std::vector<LayerPass>;

void forward(const Layers& layers, std::span<const double> x, Passes& passes);
/// Fills in every δ, and returns the loss.
double backward(const Layers& layers, Loss loss, std::span<const double> targets, Passes& passes);

/// Where a parameter is. A bias stands after its unit's weights.
struct Place {
  std::size_t layer;
  std::size_t unit;
  std::size_t input;
  bool is_bias;
};

/// What a parameter is multiplied by on the way forward. Times its unit's δ, that is its gradient.
inline double input_of(const Place& at, std::span<const double> x, const Passes& passes) {
  if (at.is_bias) return 1;
  return at.layer == 0 ? x[at.input] : passes[at.layer - 1].a[at.input];
}
inline double gradient_of(const Place& at, std::span<const double> x, const Passes& passes) {
  return passes[at.layer].delta[at.unit] * input_of(at, x, passes);
}

/// Calls visit(place, value) for each parameter that learns, always in the same order.
template <class AnyLayers, class Visitor>
void for_each_parameter(AnyLayers& layers, bool learn_bias, const Visitor& visit) {
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    for (std::size_t index = 0; index < layers[layer].units.size(); ++index) {
      auto& unit = layers[layer].units[index];
      const std::size_t inputs = unit.weights.size();
      for (std::size_t i = 0; i < inputs; ++i)
        visit(Place{layer, index, i, false}, unit.weights[i]);
      if (learn_bias) visit(Place{layer, index, inputs, true}, unit.bias);
    }
  }
}

/// An output counts as the label that it is nearer to.
inline double halfway(Labels labels) { return (labels.rest + labels.fire) / 2.0; }
inline int nearer_label(double a, Labels labels) {
  return a >= halfway(labels) ? labels.fire : labels.rest;
}

}  // namespace perceptrace
