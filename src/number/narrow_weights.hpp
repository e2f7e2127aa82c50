// Weights as 32-bit counts with 64-bit sums, for as long as a bound proves that nothing overflows.
#pragma once

#include <boost/align/aligned_allocator.hpp>
#include <cstdlib>
#include <optional>
#include <vector>

#include "number/kernels.hpp"
#include "number/line.hpp"
#include "number/matrix.hpp"

namespace perceptrace {

class NarrowWeights {
 public:
  /// Packs a line whose weights have at most `places` places, and its bias at most those of a
  /// term. Gives nothing where the numbers are too long.
  static std::optional<NarrowWeights> pack(const Line& line, const Matrix& rows, int places);

  /// z for a row, as a count of small units: enough to tell its sign.
  std::int64_t z(std::size_t row) const {
    const std::int32_t* x = cells_ + row * size_;
    if (size_ > few) return kernels_.dot(weights_.data(), x, size_) + bias_;
    std::int64_t z = bias_;
    for (std::size_t i = 0; i < few && i < size_; ++i) z += std::int64_t{weights_[i]} * x[i];
    return z;
  }

  /// w += step × row, and b += step if `to_bias`. Returns false, having changed nothing, where
  /// the result might not fit.
  bool add(const Decimal& step, std::size_t row, bool to_bias) {
    if (!step.is_short() || step.places() != step_places_) return add_rescaled(step, row, to_bias);
    const auto factor = static_cast<std::int32_t>(step.units());
    const std::int64_t size = std::abs(std::int64_t{factor});
    if (factor != step.units() || (size > steps_left_ && !find_room(size))) return false;
    steps_left_ -= size;

    const std::int32_t* x = cells_ + row * size_;
    if (size_ > few) {
      kernels_.add(weights_.data(), factor, x, size_);
    } else {
      for (std::size_t i = 0; i < few && i < size_; ++i) weights_[i] += factor * x[i];
    }
    if (to_bias) bias_ += factor * bias_per_step_;
    return true;
  }

  Decimal weight(std::size_t i) const { return Decimal::of_units(weights_[i], places_); }
  Decimal bias() const { return Decimal::of_units(bias_, places_ + row_places_); }
  std::uint64_t fingerprint() const;

 private:
  /// Up to this many inputs, a call to a kernel costs more than it saves.
  static constexpr std::size_t few = 4;

  bool add_rescaled(const Decimal& step, std::size_t row, bool to_bias);
  bool find_room(std::int64_t steps);

  kernels::Whole kernels_ = kernels::available().back();
  const std::int32_t* cells_ = nullptr;
  std::size_t size_ = 0;
  std::vector<std::int32_t, boost::alignment::aligned_allocator<std::int32_t, 32>>
      weights_;  // in units of 10^−places_, padded for the kernels

  std::int64_t bias_ = 0;  // in units of 10^−(places_ + row_places_), like a term
  int places_ = 0;
  int row_places_ = 0;
  int step_places_ = 0;             // places_ − row_places_
  std::int64_t bias_per_step_ = 0;  // one unit of a step, in the bias's units
  std::int64_t largest_cell_ = 0;
  std::int64_t weight_limit_ = 0;  // With every |w| at most this, no sum overflows.
  std::int64_t steps_left_ = 0;    // So many units of step can be added without another look.
};

}  // namespace perceptrace
