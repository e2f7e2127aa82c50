// A network of smooth units, and backpropagation (Rumelhart, Hinton and Williams, 1986).
//
//   forward         z = w·inputs + b and a = f(z), layer by layer
//   backward        δ = ∂loss/∂z for every unit, from the last layer to the first
//   add_gradients   ∂loss/∂w = δ·input
//   update          each weight steps against its gradient
//
// No weight changes until the last step, so every gradient belongs to the same weights.
// kinds/network_player.cpp calls the four in turn for each row.
#pragma once

#include <span>
#include <vector>

#include "model/activation.hpp"
#include "model/optimizer.hpp"
#include "model/softmax.hpp"

namespace perceptrace {

template <class Number>
struct Network {
  struct Unit {
    std::vector<Weight<Number>> weights;
    Weight<Number> bias;
  };
  struct Layer {
    Activation f = Activation::sigmoid;
    bool learn_bias = true;
    std::vector<Unit> units;
    // What each unit made of the row in hand:
    std::vector<Number> z;
    std::vector<Number> a;
    std::vector<Number> delta;
  };
  using Row = std::span<const Number>;

  std::vector<Layer> layers;
  Loss loss = Loss::half_squared;
  Number l2 = 0;  // λ

  void forward(Row x) {
    Row inputs = x;
    for (Layer& layer : layers) {
      for (std::size_t j = 0; j < layer.units.size(); ++j) {
        const Unit& unit = layer.units[j];
        Number sum = 0;
        for (std::size_t i = 0; i < inputs.size(); ++i) sum += unit.weights[i].value * inputs[i];
        layer.z[j] = sum + unit.bias.value;
        layer.a[j] = activate(layer.f, layer.z[j]);
      }
      if (layer.f == Activation::softmax) softmax(layer.z, layer.a);
      inputs = layer.a;
    }
  }

  /// Returns the loss.
  Number backward(Row targets) {
    Layer& output = layers.back();
    const bool is_softmax = output.f == Activation::softmax;
    Number total = is_softmax ? softmax_loss(targets, output.z, output.a) : 0;
    for (std::size_t j = 0; j < targets.size(); ++j) {
      if (!is_softmax) total += loss_of(loss, targets[j], output.z[j], output.a[j]);
      output.delta[j] = output_delta(loss, output.f, targets[j], output.a[j]);
    }

    // A hidden unit reaches the loss through each unit that it feeds.
    for (std::size_t depth = layers.size() - 1; depth > 0; --depth) {
      const Layer& fed = layers[depth];
      Layer& hidden = layers[depth - 1];
      for (std::size_t j = 0; j < hidden.units.size(); ++j) {
        Number blame = 0;
        for (std::size_t k = 0; k < fed.units.size(); ++k)
          blame += fed.units[k].weights[j].value * fed.delta[k];
        hidden.delta[j] = chain(blame, slope(hidden.f, hidden.a[j]));
      }
    }
    return total;
  }

  /// Adds to the gradients, so that a batch is just several rows between two updates.
  void add_gradients(Row x) {
    Row inputs = x;
    for (Layer& layer : layers) {
      for (std::size_t j = 0; j < layer.units.size(); ++j) {
        Unit& unit = layer.units[j];
        const Number delta = layer.delta[j];
        for (std::size_t i = 0; i < inputs.size(); ++i)
          unit.weights[i].gradient += delta * inputs[i];
        unit.bias.gradient += delta * 1;  // A bias is a weight whose input is always 1.
      }
      inputs = layer.a;
    }
  }

  /// Turns a batch's summed gradients into their mean.
  void average_gradients(Number rows) {
    for (Layer& layer : layers) {
      for (Unit& unit : layer.units) {
        for (Weight<Number>& weight : unit.weights) weight.gradient = weight.gradient / rows;
        unit.bias.gradient = unit.bias.gradient / rows;
      }
    }
  }

  /// L2 regularisation: a penalty of ½·λ·w² on each weight has the gradient λ·w. Biases are spared.
  void add_penalty() {
    if (l2 == 0) return;
    for (Layer& layer : layers) {
      for (Unit& unit : layer.units) {
        for (Weight<Number>& weight : unit.weights)
          weight.gradient = weight.gradient + l2 * weight.value;
      }
    }
  }

  void update(const Optimizer<Number>& optimizer) {
    const auto step = [optimizer](Weight<Number>& weight) {
      optimizer.update(weight);
      weight.gradient = 0;
    };
    for (Layer& layer : layers) {
      for (Unit& unit : layer.units) {
        for (Weight<Number>& weight : unit.weights) step(weight);
        if (layer.learn_bias) step(unit.bias);
      }
    }
  }
};

}  // namespace perceptrace
