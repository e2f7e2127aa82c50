// The functions that a network is built from. Each stands beside its derivative.
#pragma once

#include <algorithm>
#include <cmath>

namespace perceptrace {

enum class Activation { sigmoid, tanh, relu, linear };

/// a = f(z)
inline double activate(Activation f, double z) {
  switch (f) {
    case Activation::sigmoid: return 1 / (1 + std::exp(-z));
    case Activation::tanh: return std::tanh(z);
    case Activation::relu: return z < 0 ? 0 : z;
    case Activation::linear: break;
  }
  return z;
}

/// ∂a/∂z, which each of them can tell from a alone.
inline double slope(Activation f, double a) {
  switch (f) {
    case Activation::sigmoid: return a * (1 - a);
    case Activation::tanh: return 1 - a * a;
    case Activation::relu: return a > 0 ? 1 : 0;
    case Activation::linear: break;
  }
  return 1;
}

enum class Loss { half_squared, squared, cross_entropy };

/// One output's share of the loss.
inline double loss_of(Loss loss, double target, double z, double a) {
  if (loss == Loss::cross_entropy) {
    // −target·ln(a) − (1 − target)·ln(1 − a), written with z so that it survives a = 0 or 1.
    return std::max(z, 0.0) - target * z + std::log1p(std::exp(-std::abs(z)));
  }
  return (loss == Loss::half_squared ? 0.5 : 1) * (target - a) * (target - a);
}

/// An output's δ = ∂loss/∂z. Under cross-entropy the sigmoid's slope cancels.
inline double output_delta(Loss loss, Activation f, double target, double a) {
  if (loss == Loss::cross_entropy) return a - target;
  return (loss == Loss::half_squared ? 1 : 2) * (a - target) * slope(f, a);
}

}  // namespace perceptrace
