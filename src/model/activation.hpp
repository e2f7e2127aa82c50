// The functions that a network is built from. Each stands beside its derivative.
#pragma once

#include <algorithm>
#include <cmath>

namespace perceptrace {

/// Softmax works on a whole layer at once: see softmax.hpp.
enum class Activation { sigmoid, tanh, relu, linear, softmax };

/// a = f(z)
inline double activate(Activation f, double z) {
  switch (f) {
    case Activation::sigmoid: return 1 / (1 + std::exp(-z));
    case Activation::tanh: return std::tanh(z);
    case Activation::relu: return z < 0 ? 0 : z;
    case Activation::linear:
    case Activation::softmax: break;
  }
  return z;
}

/// This and chain() have names so that Terms can have their own versions.
template <class Number>
Number one_if_positive(const Number& a) {
  return a > 0 ? 1 : 0;
}

/// ∂a/∂z, which each of them can tell from a alone.
template <class Number>
Number slope(Activation f, Number a) {
  switch (f) {
    case Activation::sigmoid: return a * (1 - a);
    case Activation::tanh: return 1 - a * a;
    case Activation::relu: return one_if_positive(a);
    case Activation::linear:
    case Activation::softmax: break;
  }
  return 1;
}

/// The chain rule: the gradient that comes back to a unit, times the unit's own slope.
inline double chain(double incoming, double local_slope) { return incoming * local_slope; }

enum class Loss { half_squared, squared, cross_entropy };

/// −(target·ln a + (1 − target)·ln(1 − a)). Put a = 1/(1 + e⁻ᶻ) into that and it becomes the line
/// below, which survives a = 0 or 1. A trace shows the first form, and so needs a.
inline double cross_entropy(double target, double z, double /*a*/) {
  return std::max(z, 0.0) - target * z + std::log1p(std::exp(-std::abs(z)));
}

/// One output's share of the loss.
template <class Number>
Number loss_of(Loss loss, Number target, Number z, Number a) {
  if (loss == Loss::cross_entropy) return cross_entropy(target, z, a);
  const Number miss = target - a;
  return loss == Loss::half_squared ? 0.5 * miss * miss : miss * miss;
}

/// An output's δ = ∂loss/∂z. The derivative of ½(target − a)² by a is a − target. Under
/// cross-entropy the slope of the sigmoid, or of the softmax, cancels.
template <class Number>
Number output_delta(Loss loss, Activation f, Number target, Number a) {
  if (loss == Loss::cross_entropy) return a - target;
  return chain(loss == Loss::half_squared ? a - target : 2 * (a - target), slope(f, a));
}

}  // namespace perceptrace
