#include "model/network.hpp"

#include "catch.hpp"
#include "number/random.hpp"

using namespace perceptrace;

namespace {

std::vector<double> draws(Random& random, std::size_t count, double low) {
  std::vector<double> values(count);
  for (double& value : values) value = random.uniform(low, 1);
  return values;
}

/// Checks every gradient against a central difference, and returns the largest.
double largest_checked_gradient(Layers layers, Loss loss, Random& random) {
  const std::vector<double> x = draws(random, layers[0].units[0].weights.size(), -1);
  const std::vector<double> targets = draws(random, layers.back().units.size(), 0);
  const auto evaluate = [&](Passes& passes) {
    forward(layers, x, passes);
    return backward(layers, loss, targets, passes);
  };
  Passes passes;
  evaluate(passes);
  double largest = 0;
  for_each_parameter(layers, true, [&](const Place& at, double& value) {
    constexpr double nudge = 1e-6;
    const double original = value;
    Passes scratch;
    value = original + nudge;
    const double above = evaluate(scratch);
    value = original - nudge;
    const double below = evaluate(scratch);
    value = original;
    REQUIRE(std::abs(gradient_of(at, x, passes) - (above - below) / (2 * nudge)) < 1e-7);
    largest = std::max(largest, std::abs(gradient_of(at, x, passes)));
  });
  return largest;
}

Layers random_layers(const std::vector<std::size_t>& shape, Activation hidden, Activation last,
                     Random& random) {
  Layers layers;
  for (std::size_t i = 1; i < shape.size(); ++i) {
    layers.push_back({i + 1 == shape.size() ? last : hidden, std::vector<Unit>(shape[i])});
    for (Unit& unit : layers.back().units)
      unit = {draws(random, shape[i - 1], -1), random.uniform(-0.2, 1)};
  }
  return layers;
}

}  // namespace

TEST_CASE("every activation, loss and shape has the gradients that central differences give") {
  Random random(5);
  const std::vector<Activation> all = {Activation::sigmoid, Activation::tanh, Activation::relu,
                                       Activation::linear};
  const std::vector<std::vector<std::size_t>> shapes = {{1, 1}, {3, 2}, {2, 4, 1}, {2, 3, 1, 4, 2}};
  for (const Loss loss : {Loss::half_squared, Loss::squared, Loss::cross_entropy}) {
    for (std::size_t pair = 0; pair < all.size() * all.size(); ++pair) {
      const Activation last =
          loss == Loss::cross_entropy ? Activation::sigmoid : all[pair / all.size()];
      for (const auto& shape : shapes) {
        double largest = 0;
        for (int trial = 0; trial < 10; ++trial) {
          const Layers layers = random_layers(shape, all[pair % all.size()], last, random);
          largest = std::max(largest, largest_checked_gradient(layers, loss, random));
        }
        CHECK(largest > 1e-3);
      }
    }
  }
}

TEST_CASE("ReLU is flat at 0, and cross-entropy stays finite where the sigmoid reaches 1") {
  CHECK(slope(Activation::relu, activate(Activation::relu, 0)) == 0);
  CHECK(loss_of(Loss::cross_entropy, 0, 800, activate(Activation::sigmoid, 800)) == 800);
}
