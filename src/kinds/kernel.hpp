// "kind": "kernel". Its parts are in the files kernel*.cpp.
#pragma once

#include "model/kernel.hpp"
#include "trace/player.hpp"

namespace perceptrace {

/// The rows that a dual perceptron weighs, and how it compares another row with them.
class Examples {
 public:
  Examples(Kernel kernel, Matrix x, std::vector<int> t);

  const Kernel kernel;
  const Matrix x;
  const std::vector<int> t;  // their targets, as ±1

  /// K between row j and a row of `other`, whose squared length is given. `Number` is Decimal, or
  /// double for a Gaussian kernel.
  template <class Number>
  Number between(std::size_t j, const Matrix& other, std::size_t row, const Decimal& length) const {
    const Decimal product = x.dot(j, other, row);
    if constexpr (std::is_same_v<Number, double>) {
      return kernel.gaussian(lengths_[j] + length - product * 2);
    } else {
      return kernel.polynomial(product);
    }
  }
  /// An entry of the Gram matrix.
  template <class Number>
  Number gram(std::size_t j, std::size_t row) const {
    return between<Number>(j, x, row, lengths_[row]);
  }

 private:
  std::vector<Decimal> lengths_;  // squared
};

struct KernelPlan {
  Examples examples;
  Decimal rate;
  Rule rule;
};

/// z, summed over the rows from the first. `likeness` gives K(xⱼ, x).
template <class Number>
Number dual_z(const std::vector<Number>& alphas, const Number& bias, const Examples& examples,
              const auto& likeness) {
  Number sum = 0;
  for (std::size_t j = 0; j < alphas.size(); ++j) {
    if (sign(alphas[j]) != 0) sum += alphas[j] * (likeness(j) * examples.t[j]);
  }
  return sum + bias;
}

std::unique_ptr<Player> kernel_player(const KernelPlan& plan, const Model& model,
                                      const Dataset& data);

}  // namespace perceptrace
