// Rosenblatt's perceptron (1957): a neuron that corrects its own weights after each mistake.
#pragma once

#include "model/neuron.hpp"

namespace perceptrace {

/// What the rate is multiplied by: the error, or just its sign. With labels −1 and 1, a mistake's
/// error is ±2 and its sign is the target, which is how some books write the rule.
enum class Update { error, target };

/// The details on which textbooks differ.
struct Rule {
  Labels labels;
  AtZero at_zero = AtZero::fire;
  Update update = Update::error;
  bool learn_bias = true;
};

/// What the perceptron worked out for one row.
template <class Sum, class Label>
struct Attempt {
  Sum z;
  Label y;
  Label error;
  Label push;  // what the rate was multiplied by. It is 0 just where nothing changed.
};

/// Meets one row: its inputs x, and its target.
///
/// As a rule `corrected` is the neuron itself. Only a batch perceptron passes something else: a
/// running total, which it adds to the neuron when the epoch ends.
template <class Neuron, class Label>
auto learn(const Neuron& neuron, Neuron& corrected, const auto& x, Label target, const auto& rate,
           const Rule& rule) {
  // 1. Weigh the inputs, and answer.
  auto z = net_input(neuron, x);
  const Label y = step_function(z, rule.at_zero, rule.labels, target);

  // 2. Compare. Above 0 it should have fired, and below 0 it should have rested.
  const Label error = target - y;

  // 3. Move each weight in proportion to its input. The bias is a weight whose input is always 1.
  const Label push = rule.update == Update::error ? error : sign(error);
  if (error != 0) {
    auto& [w, b] = corrected;
    w += rate * push * x;
    if (rule.learn_bias) b += rate * push;
  }
  return Attempt<decltype(z), Label>{z, y, error, push};
}

}  // namespace perceptrace
