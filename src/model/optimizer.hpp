// How a gradient becomes a change of weight. The formulas are those that PyTorch documents.
#pragma once

#include <cmath>

namespace perceptrace {

enum class Descent { sgd, momentum, adam };

/// A weight or a bias, with what training keeps beside it.
template <class Number>
struct Weight {
  Number value = 0;
  Number gradient = 0;  // ∂loss/∂value, summed since the last update
  Number mean = 0;      // momentum's velocity, or Adam's m
  Number square = 0;    // Adam's v
};

template <class Number>
struct Optimizer {
  Descent descent = Descent::sgd;
  Number rate = 0;
  Number momentum = 0;
  Number beta1 = 0;
  Number beta2 = 0;
  Number epsilon = 0;
  /// Adam's averages start at 0. After t updates they fall short by these factors, 1 − βᵗ.
  Number mean_correction = 1;
  Number square_correction = 1;

  /// Gets ready for update number t.
  void prepare(double t) {
    if (descent != Descent::adam) return;
    mean_correction = 1 - std::pow(beta1, t);
    square_correction = 1 - std::pow(beta2, t);
  }

  /// Steps against the gradient, which is the way that lowers the loss.
  void update(Weight<Number>& w) const {
    using std::sqrt;
    const Number g = w.gradient;
    switch (descent) {
      case Descent::sgd: {
        w.value -= rate * g;
        break;
      }
      case Descent::momentum: {
        w.mean = momentum * w.mean + g;
        w.value -= rate * w.mean;
        break;
      }
      case Descent::adam: {
        w.mean = beta1 * w.mean + (1 - beta1) * g;
        w.square = beta2 * w.square + (1 - beta2) * g * g;
        w.value -=
            rate * (w.mean / mean_correction) / (sqrt(w.square / square_correction) + epsilon);
        break;
      }
    }
  }
};

}  // namespace perceptrace
