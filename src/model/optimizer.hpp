// How a gradient becomes a change of weight. The formulas are those that PyTorch documents.
#pragma once

#include <cmath>

namespace perceptrace {

struct Optimizer {
  enum class Kind { sgd, momentum, adam };

  /// What is remembered about one weight's earlier gradients.
  struct Memory {
    double mean = 0;    // momentum's velocity, or Adam's m
    double square = 0;  // Adam's v
  };

  /// Adam's averages start at 0. After t updates they fall short by these factors, 1 − βᵗ.
  struct WarmUp {
    double mean = 1;
    double square = 1;
  };

  Kind kind = Kind::sgd;
  double rate = 0.1;
  double momentum = 0.9;
  double beta1 = 0.9;
  double beta2 = 0.999;
  double epsilon = 1e-8;

  WarmUp warm_up(double updates) const {
    if (kind != Kind::adam) return {};
    return {1 - std::pow(beta1, updates), 1 - std::pow(beta2, updates)};
  }

  /// What to add to the weight.
  double change(double gradient, Memory& memory, WarmUp warm) const {
    if (kind == Kind::sgd) return -rate * gradient;
    if (kind == Kind::momentum) {
      memory.mean = momentum * memory.mean + gradient;
      return -rate * memory.mean;
    }
    memory.mean = beta1 * memory.mean + (1 - beta1) * gradient;
    memory.square = beta2 * memory.square + (1 - beta2) * gradient * gradient;
    return -rate * (memory.mean / warm.mean) / (std::sqrt(memory.square / warm.square) + epsilon);
  }
};

}  // namespace perceptrace
