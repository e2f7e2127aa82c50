#include "model/network.hpp"

namespace perceptrace {

void forward(const Layers& layers, std::span<const double> x, Passes& passes) {
  passes.resize(layers.size());
  std::span<const double> inputs = x;
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    LayerPass& pass = passes[layer];
    pass.z.clear();
    pass.a.clear();
    for (const Unit& unit : layers[layer].units) {
      double sum = 0;
      for (std::size_t i = 0; i < inputs.size(); ++i) sum += unit.weights[i] * inputs[i];
      pass.z.push_back(sum + unit.bias);
      pass.a.push_back(activate(layers[layer].activation, pass.z.back()));
    }
    inputs = pass.a;
  }
}

double backward(const Layers& layers, Loss loss, std::span<const double> targets, Passes& passes) {
  LayerPass& output = passes.back();
  output.delta.clear();
  double total = 0;
  for (std::size_t unit = 0; unit < targets.size(); ++unit) {
    total += loss_of(loss, targets[unit], output.z[unit], output.a[unit]);
    output.delta.push_back(
        output_delta(loss, layers.back().activation, targets[unit], output.a[unit]));
  }

  // The chain rule: a hidden unit reaches the loss through each unit that it feeds.
  for (std::size_t layer = layers.size() - 1; layer-- > 0;) {
    const std::vector<Unit>& fed = layers[layer + 1].units;
    LayerPass& pass = passes[layer];
    pass.delta.clear();
    for (std::size_t unit = 0; unit < pass.a.size(); ++unit) {
      double blame = 0;
      for (std::size_t next = 0; next < fed.size(); ++next) {
        blame += fed[next].weights[unit] * passes[layer + 1].delta[next];
      }
      pass.delta.push_back(blame * slope(layers[layer].activation, pass.a[unit]));
    }
  }
  return total;
}

}  // namespace perceptrace
