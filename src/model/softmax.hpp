// Softmax turns a layer's z values into shares that sum to 1: a probability for each class.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace perceptrace {

/// aⱼ = exp(zⱼ) / Σ exp(z). Taking the largest z from each changes no share, and keeps exp from
/// overflowing.
inline void softmax(std::span<const double> z, std::vector<double>& a) {
  const double largest = *std::max_element(z.begin(), z.end());
  double total = 0;
  for (std::size_t j = 0; j < z.size(); ++j) total += a[j] = std::exp(z[j] - largest);
  for (double& share : a) share /= total;
}

/// Cross-entropy: −ln a for the true class, whose target is 1. It is worked out from z, since that
/// survives a share too small for a double. A trace shows the first form, and so needs a.
inline double softmax_loss(std::span<const double> targets, std::span<const double> z,
                           std::span<const double> /*a*/) {
  const double largest = *std::max_element(z.begin(), z.end());
  double total = 0;
  double true_z = 0;
  for (std::size_t j = 0; j < z.size(); ++j) {
    total += std::exp(z[j] - largest);
    true_z += targets[j] * z[j];
  }
  return std::log(total) + (largest - true_z);
}

}  // namespace perceptrace
