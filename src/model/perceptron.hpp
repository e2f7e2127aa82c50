// Rosenblatt's perceptron (1957): a neuron that corrects its own weights after each mistake.
//
// For each row x with its target, it takes three steps:
//
//   1. forward   z = Σ wᵢ·xᵢ + b, and y is 1 or 0 by the sign of z
//   2. error     target − y
//   3. update    wᵢ += rate·error·xᵢ, and b += rate·error
//
// `Weights` does the sums. It is ExactWeights, whose numbers are those on paper, or DoubleWeights,
// whose numbers are those of most programs. It knows the rows, so a row is named by its index.
#pragma once

#include <cstddef>

#include "model/firing.hpp"

namespace perceptrace {

/// What the rate is multiplied by. With labels −1 and 1 an error is ±2, and its sign is the target.
enum class Update { error, target };

/// The details on which textbooks differ.
struct Rule {
  Labels labels;
  AtZero at_zero = AtZero::fire;
  Update update = Update::error;
  bool learn_bias = true;
};

/// Step 1: weigh the inputs and answer.
template <class Weights>
int forward(const Weights& weights, std::size_t row, int target, const Rule& rule) {
  return step_function(weights.side(row), rule.at_zero, rule.labels, target);
}

/// Step 2: compare. Above 0 it should have fired, below 0 it should have rested, and 0 is right.
inline int error_of(int target, int y) { return target - y; }

/// How hard, and which way, an error pushes.
inline int push_of(int error, const Rule& rule) {
  if (rule.update == Update::error || error == 0) return error;
  return error > 0 ? 1 : -1;
}

/// Step 3: move each weight in proportion to its input. The bias is a weight whose input is 1.
template <class Weights>
void update(Weights& weights, std::size_t row, int error, const typename Weights::Number& rate,
            const Rule& rule) {
  weights.add(rate * push_of(error, rule), row, rule.learn_bias);
}

/// The three steps for one row. Returns the error.
///
/// An online perceptron passes its own weights as `corrected`. A batch perceptron passes a running
/// total, which it adds to its weights when the epoch ends.
template <class Weights>
int learn(const Weights& weights, Weights& corrected, std::size_t row, int target,
          const typename Weights::Number& rate, const Rule& rule) {
  const int y = forward(weights, row, target, rule);
  const int error = error_of(target, y);
  if (error != 0) update(corrected, row, error, rate, rule);
  return error;
}

}  // namespace perceptrace
