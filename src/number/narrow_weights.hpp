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

/// The whole numbers that training works on. A step's unit times a cell's is a weight's, and a
/// weight's times a cell's is the bias's.
struct Counts {
  const std::int32_t* cells = nullptr;
  std::size_t size = 0;
  std::vector<std::int32_t, boost::alignment::aligned_allocator<std::int32_t, 32>>
      weights;  // padded for the kernels
  std::int64_t bias = 0;
  std::int64_t bias_per_step = 0;  // one unit of a step, in the bias's units
};

/// Leave to add up to ±2 × `rate` times each of `rows` rows to the counts, with no check.
struct Stretch {
  Counts* counts = nullptr;
  std::int32_t rate = 0;
  std::size_t rows = 0;
};

class NarrowWeights {
 public:
  /// Packs a line whose weights have at most `places` places, and its bias at most those of a
  /// term. Gives nothing where the numbers are too long.
  static std::optional<NarrowWeights> pack(const Line& line, const Matrix& rows, int places);

  /// z for a row, as a count of small units: enough to tell its sign.
  std::int64_t z(std::size_t row) const {
    const auto& [cells, size, weights, bias, bias_per_step] = counts_;
    const std::int32_t* x = cells + row * size;
    if (size > few) return kernels_.dot(weights.data(), x, size) + bias;
    std::int64_t z = bias;
    for (std::size_t i = 0; i < few && i < size; ++i) z += std::int64_t{weights[i]} * x[i];
    return z;
  }

  Decimal exact_z(std::size_t row) const {
    return Decimal::of_units(z(row), places_ + row_places_);
  }

  /// w += step × row. Returns false, having changed nothing, where the result might not fit.
  bool add(const Decimal& step, std::size_t row) {
    const std::optional<std::int32_t> factor = afford(step);
    if (!factor) return false;
    auto& [cells, size, weights, bias, bias_per_step] = counts_;
    const std::int32_t* x = cells + row * size;
    if (size > few) {
      kernels_.add(weights.data(), *factor, x, size);
    } else {
      for (std::size_t i = 0; i < few && i < size; ++i) weights[i] += *factor * x[i];
    }
    return true;
  }
  /// The same for b += step.
  bool add_to_bias(const Decimal& step) {
    const std::optional<std::int32_t> factor = afford(step);
    if (factor) counts_.bias += *factor * counts_.bias_per_step;
    return factor.has_value();
  }

  /// The longest stretch, of at most that many rows, in which nothing can overflow.
  Stretch reserve(const Decimal& rate, std::size_t rows);

  Decimal weight(std::size_t i) const { return Decimal::of_units(counts_.weights[i], places_); }
  Decimal bias() const { return Decimal::of_units(counts_.bias, places_ + row_places_); }
  std::uint64_t fingerprint() const;

 private:
  /// Up to this many inputs, a call to a kernel costs more than it saves.
  static constexpr std::size_t few = 4;

  /// The step as a count of its units, which are taken from the room that is left, if they fit.
  std::optional<std::int32_t> afford(const Decimal& step) {
    if (!step.is_short() || step.places() != step_places_) return afford_rescaled(step);
    const auto factor = static_cast<std::int32_t>(step.units());
    const std::int64_t steps = std::abs(std::int64_t{factor});
    if (factor != step.units() || steps > room(steps)) return std::nullopt;
    steps_left_ -= steps;
    return factor;
  }
  std::optional<std::int32_t> afford_rescaled(const Decimal& step);
  /// The units of step that are known to fit, measured anew if those are fewer than wanted.
  std::int64_t room(std::int64_t wanted) {
    return wanted <= steps_left_ ? steps_left_ : measure_room();
  }
  std::int64_t measure_room();

  kernels::Whole kernels_ = kernels::available().back();
  Counts counts_;
  int places_ = 0;  // of a weight
  int row_places_ = 0;
  int step_places_ = 0;  // places_ − row_places_
  std::int64_t largest_cell_ = 0;
  std::int64_t weight_limit_ = 0;  // With every |w| at most this, no sum overflows.
  std::int64_t steps_left_ = 0;
};

}  // namespace perceptrace
