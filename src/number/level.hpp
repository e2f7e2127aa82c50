// For a rule that compares z with more than 0: a z that is worked out only if its estimate is too
// close to call.
#pragma once

#include <compare>

#include "number/double_weights.hpp"
#include "number/exact_weights.hpp"

namespace perceptrace {

class Level {
 public:
  Level() = default;
  /// z on that row. The weights must stay as they are for as long as it is compared.
  Level(const ExactWeights& weights, std::size_t row)
      : rough_(weights.rough_z(row)), weights_(&weights), row_(row) {}
  /// The number must outlive it.
  explicit Level(const Decimal& number) : rough_(Rough::of(number)), number_(&number) {}

  /// `sign` is 1 or −1.
  friend Level operator*(int sign, Level level) {
    level.sign_ *= sign;
    level.rough_.value *= sign;
    return level;
  }
  friend Level operator-(const Level& level) { return -1 * level; }

  friend std::strong_ordering operator<=>(const Level& a, const Level& b) {
    const double gap = a.rough_.value - b.rough_.value;
    const bool is_clear =
        std::isfinite(gap) && std::abs(gap) > 2 * (a.rough_.doubt + b.rough_.doubt);
    return is_clear ? sign(gap) <=> 0 : a.exact() <=> b.exact();
  }
  friend std::strong_ordering operator<=>(const Level& a, const Decimal& b) {
    return a <=> Level(b);
  }
  friend bool operator==(const Level& a, const Decimal& b) { return a <= b && a >= b; }

 private:
  Decimal exact() const { return (weights_ != nullptr ? weights_->z(row_) : *number_) * sign_; }

  Rough rough_;
  const ExactWeights* weights_ = nullptr;
  std::size_t row_ = 0;
  const Decimal* number_ = nullptr;
  int sign_ = 1;
};

/// Weights whose side() can be compared with any number, and not just with 0.
template <class Weights>
struct Measured {
  static constexpr bool is_exact = std::is_same_v<Weights, ExactWeights>;
  Weights& weights;

  /// A number to compare with.
  static auto level(const Decimal& number) {
    if constexpr (is_exact) {
      return Level(number);
    } else {
      return number.to_double();
    }
  }
  auto side(std::size_t row) const {
    if constexpr (is_exact) {
      return Level(weights, row);
    } else {
      return weights.z(row);
    }
  }
  void add(const auto& step, std::size_t row) { weights.add(step, row); }
  void add_to_bias(const auto& step) { weights.add_to_bias(step); }
};

}  // namespace perceptrace
