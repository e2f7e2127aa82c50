#include "kinds/network.hpp"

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
double largest_checked_gradient(const NetworkPlan& plan, const Shape& shape, Random& random) {
  Network<double> network = network_of(plan, {.shape = shape, .learns_bias = true},
                                       draws(random, shape.parameters(), -0.7));
  const std::vector<double> x = draws(random, shape.inputs(), -1);
  const std::vector<double> targets = draws(random, shape.outputs(), 0);
  const auto loss = [&] {
    network.forward(x);
    return network.backward(targets);
  };
  loss();
  network.add_gradients(x);
  double largest = 0;
  for_each_weight(network, [&](Weight<double>& weight, std::size_t /*index*/) {
    constexpr double nudge = 1e-6;
    const double original = weight.value;
    weight.value = original + nudge;
    const double above = loss();
    weight.value = original - nudge;
    const double below = loss();
    weight.value = original;
    REQUIRE(std::abs(weight.gradient - (above - below) / (2 * nudge)) < 1e-7);
    largest = std::max(largest, std::abs(weight.gradient));
  });
  return largest;
}

}  // namespace

TEST_CASE("every activation, loss and shape has the gradients that central differences give") {
  Random random(5);
  const std::vector<Activation> all = {Activation::sigmoid, Activation::tanh, Activation::relu,
                                       Activation::linear};
  const std::vector<Shape> shapes = {{{1, 1}}, {{3, 2}}, {{2, 4, 1}}, {{2, 3, 1, 4, 2}}};
  for (const Loss loss : {Loss::half_squared, Loss::squared, Loss::cross_entropy}) {
    for (std::size_t pair = 0; pair < all.size() * all.size(); ++pair) {
      for (const Shape& shape : shapes) {
        NetworkPlan plan{std::vector(shape.layers(), all[pair % all.size()]),
                         std::vector(shape.layers(), true), loss};
        plan.activations.back() =
            loss == Loss::cross_entropy ? Activation::sigmoid : all[pair / all.size()];
        double largest = 0;
        for (int trial = 0; trial < 10; ++trial)
          largest = std::max(largest, largest_checked_gradient(plan, shape, random));
        CHECK(largest > 1e-3);
      }
    }
  }
}

TEST_CASE("ReLU is flat at 0, and cross-entropy stays finite where the sigmoid reaches 1") {
  CHECK(slope(Activation::relu, activate(Activation::relu, 0)) == 0);
  CHECK(loss_of(Loss::cross_entropy, 0.0, 800.0, activate(Activation::sigmoid, 800)) == 800);
}
