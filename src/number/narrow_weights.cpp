#include "number/narrow_weights.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace perceptrace {
namespace {

/// The sum of the terms stays within this, and so does the bias, so z stays within 63 bits.
constexpr std::int64_t half_range = (std::int64_t{1} << 62) - 1;

/// The value as a count of 10^−places, if that is whole and within the limit.
std::optional<std::int64_t> count_of(const Decimal& value, int places, std::int64_t limit) {
  const Decimal count = (value * Decimal::power_of_ten(places)).trimmed();
  if (count.places() > 0 || abs(count) > limit) return std::nullopt;
  return static_cast<std::int64_t>(count.units());
}

}  // namespace

std::optional<NarrowWeights> NarrowWeights::pack(const Line& line, const Matrix& rows, int places) {
  NarrowWeights packed;
  Counts& counts = packed.counts_;
  counts.cells = rows.narrow();
  if (counts.cells == nullptr) return std::nullopt;
  counts.size = rows.columns();
  packed.places_ = places;
  packed.row_places_ = rows.places();
  packed.step_places_ = places - rows.places();
  packed.largest_cell_ = std::max<std::int64_t>(rows.largest_units(), 1);
  packed.weight_limit_ = std::min<std::int64_t>(
      std::numeric_limits<std::int32_t>::max(),
      half_range / packed.largest_cell_ / static_cast<std::int64_t>(counts.size));

  const auto bias = count_of(line.bias, places + rows.places(), half_range);
  const auto bias_per_step = count_of(1, 2 * rows.places(), half_range);
  if (!bias || !bias_per_step) return std::nullopt;
  counts.bias = *bias;
  counts.bias_per_step = *bias_per_step;
  for (const Decimal& weight : line.weights) {
    const auto count = count_of(weight, places, packed.weight_limit_);
    if (!count) return std::nullopt;
    counts.weights.push_back(static_cast<std::int32_t>(*count));
  }
  counts.weights.resize(counts.size + kernels::lanes - 1);
  return packed;
}

std::optional<std::int32_t> NarrowWeights::afford_rescaled(const Decimal& step) {
  if (step_places_ < 0) return std::nullopt;
  const auto count = count_of(step, step_places_, weight_limit_);
  return count ? afford(Decimal::of_units(*count, step_places_)) : std::nullopt;
}

Stretch NarrowWeights::reserve(const Decimal& rate, std::size_t rows) {
  Int128 units = 0;
  if (rate.places() > step_places_ || !rate.count_in(step_places_, units) || units <= 0 ||
      2 * units > weight_limit_) {
    return {};
  }
  const auto each = static_cast<std::int64_t>(2 * units);
  const std::int64_t wanted = each * static_cast<std::int64_t>(rows);
  const std::int64_t granted = std::min(wanted, room(wanted));
  steps_left_ -= granted;
  return {&counts_, static_cast<std::int32_t>(units), static_cast<std::size_t>(granted / each)};
}

/// Looks at how large the numbers really are, which is mostly far below the worst case.
std::int64_t NarrowWeights::measure_room() {
  std::int64_t largest = 0;
  for (const std::int64_t weight : counts_.weights) largest = std::max(largest, std::abs(weight));
  return steps_left_ = std::min((weight_limit_ - largest) / largest_cell_,
                                (half_range - std::abs(counts_.bias)) / counts_.bias_per_step);
}

std::uint64_t NarrowWeights::fingerprint() const {
  std::uint64_t fingerprint = mix(0, static_cast<std::uint64_t>(counts_.bias));
  for (std::size_t i = 0; i < counts_.size; ++i) {
    fingerprint = mix(fingerprint, static_cast<std::uint64_t>(std::int64_t{counts_.weights[i]}));
  }
  return fingerprint;
}

}  // namespace perceptrace
