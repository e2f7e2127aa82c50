// The random numbers of NumPy's np.random.seed(n), so that a student's script draws the same ones.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "number/decimal.hpp"

namespace perceptrace {

class Random {
 public:
  explicit Random(std::uint32_t seed) : twister_(seed) {}

  /// np.random.random_sample(): in [0, 1), with 53 random bits.
  double sample();
  /// np.random.uniform(low, high)
  double uniform(double low, double high) { return low + (high - low) * sample(); }
  /// np.random.randn()
  double normal();
  /// np.random.randint(most + 1)
  std::uint32_t up_to(std::uint32_t most);
  /// np.random.shuffle(items)
  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[up_to(static_cast<std::uint32_t>(left - 1))]);
    }
  }

 private:
  std::mt19937 twister_;
  std::optional<double> spare_normal_;
};

/// np.round(draw, places), exact from here on. The draw times 10^places is below 10^37.
Decimal round_draw(double draw, int places);

}  // namespace perceptrace
