#include "number/random.hpp"

#include <cmath>
#include <utility>

namespace perceptrace {

double Random::sample() {
  const auto high = static_cast<double>(twister_() >> 5U);
  const auto low = static_cast<double>(twister_() >> 6U);
  return (high * 0x1p26 + low) * 0x1p-53;
}

// Marsaglia's polar method gives two at a time, and NumPy hands out the second first.
double Random::normal() {
  if (spare_normal_) return *std::exchange(spare_normal_, std::nullopt);
  for (;;) {
    const double u = 2 * sample() - 1;
    const double v = 2 * sample() - 1;
    const double square = u * u + v * v;
    if (square >= 1 || square == 0) continue;
    const double stretch = std::sqrt(-2 * std::log(square) / square);
    spare_normal_ = stretch * u;
    return stretch * v;
  }
}

std::uint32_t Random::up_to(std::uint32_t most) {
  if (most == 0) return 0;
  const std::uint32_t mask = ~std::uint32_t{0} >> static_cast<unsigned>(__builtin_clz(most));
  for (;;) {
    const auto draw = static_cast<std::uint32_t>(twister_() & mask);
    if (draw <= most) return draw;
  }
}

Decimal round_draw(double draw, int places) {
  const double units = std::nearbyint(draw * Decimal::power_of_ten(places).estimate());
  return Decimal::of_units(static_cast<Int128>(units), places);
}

}  // namespace perceptrace
