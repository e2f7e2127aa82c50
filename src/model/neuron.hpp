// What every neuron does first: it weighs its inputs. A threshold neuron then fires or rests.
//
// In this folder a neuron is a pair: its weights w and its bias b. w and the inputs x are vectors,
// as in a book, so `w += step * x` changes every weight.
//
// The rules work on any type of number, and are run on two. Packed numbers (number/packed.hpp)
// train quickly, and of z they work out only what decides its sign. Terms (working/term.hpp)
// remember how they were made, so the same lines give the formulas in a trace.
#pragma once

#include <array>

#include "number/line.hpp"

namespace perceptrace {

/// z = w·x + b
auto net_input(const auto& neuron, const auto& x) {
  const auto& [w, b] = neuron;
  return dot(w, x) + b;
}

/// What a resting and a firing neuron put out: 0 and 1, or −1 and 1.
struct Labels {
  int rest = 0;
  int fire = 1;

  int opposite(int label) const { return label == fire ? rest : fire; }
};

/// Books differ on what happens when z is exactly 0. `undecided` answers 0, between −1 and 1.
enum class AtZero { fire, rest, mistake, undecided };

/// y, given z. Only `mistake` looks at the target: a tie is then wrong whatever was wanted. Where
/// no target is known, pass the firing label, and such a tie rests.
int step_function(const auto& z, AtZero at_zero, Labels labels, int target) {
  if (z == 0) [[unlikely]] {
    // In the order of AtZero. As branches, these would slow the training loop by half.
    const std::array at_a_tie = {labels.fire, labels.rest, labels.opposite(target), 0};
    return at_a_tie[static_cast<std::size_t>(at_zero)];
  }
  return z > 0 ? labels.fire : labels.rest;
}

/// A whole number that is found by comparing others, and not by arithmetic. This is a function so
/// that Terms can have their own version.
int decide(const auto& choose, const auto&... numbers) { return choose(numbers...); }

}  // namespace perceptrace
