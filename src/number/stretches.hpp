// Training at full speed: over a stretch of rows too short for anything to overflow, the weights
// stay in the processor's vector registers and nothing is checked.
#pragma once

#include <algorithm>
#include <span>

#include "number/avx2.hpp"
#include "number/double_weights.hpp"
#include "number/exact_weights.hpp"

namespace perceptrace {

#ifdef __x86_64__

/// Has the side(), add() and add_to_bias() of ExactWeights, for as many inputs as fill that many
/// vectors.
template <std::size_t Vectors>
class RegisterWeights {
 public:
  using Number = std::int32_t;

  [[gnu::target("avx2")]] explicit RegisterWeights(const Counts& counts)
      : last_lanes_(avx2::first_lanes(counts.size - (Vectors - 1) * kernels::lanes)),
        cells_(counts.cells),
        size_(counts.size),
        bias_(counts.bias),
        bias_per_step_(counts.bias_per_step) {
    for (std::size_t i = 0; i < Vectors; ++i) w_[i] = avx2::load(counts.weights.data(), i);
  }

  [[gnu::target("avx2")]] std::int64_t side(std::size_t row) const {
    __m256i sums = _mm256_setzero_si256();
    for (std::size_t i = 0; i < Vectors; ++i) sums += avx2::products(w_[i], x(row, i));
    return avx2::total(sums) + bias_;
  }

  [[gnu::target("avx2")]] void add(Number step, std::size_t row) {
    for (std::size_t i = 0; i < Vectors; ++i) {
      w_[i] =
          avx2::plus_multiple(w_[i], step, i + 1 < Vectors ? x(row, i) : x(row, i) & last_lanes_);
    }
  }
  void add_to_bias(Number step) { bias_ += step * bias_per_step_; }

  [[gnu::target("avx2")]] void store_in(Counts& counts) const {
    for (std::size_t i = 0; i < Vectors; ++i) avx2::store(counts.weights.data(), i, w_[i]);
    counts.bias = bias_;
  }

 private:
  [[gnu::target("avx2")]] __m256i x(std::size_t row, std::size_t vector) const {
    return avx2::load(cells_ + row * size_, vector);
  }

  __m256i w_[Vectors];
  __m256i last_lanes_;  // The others belong to the next row.
  const std::int32_t* cells_;
  std::size_t size_;
  std::int64_t bias_;
  std::int64_t bias_per_step_;
};

constexpr std::size_t most_registers = 8;

/// `work` is compiled into this function, once for each count of vectors.
template <std::size_t Vectors = 1, class Work>
[[gnu::target("avx2"), gnu::flatten, gnu::noinline]] void in_registers(const Stretch& stretch,
                                                                       RowOrder rows,
                                                                       const Work& work) {
  if constexpr (Vectors < most_registers) {
    if (stretch.counts->size > Vectors * kernels::lanes)
      return in_registers<Vectors + 1>(stretch, rows, work);
  }
  RegisterWeights<Vectors> weights(*stretch.counts);
  work(weights, stretch.rate, rows);
  weights.store_in(*stretch.counts);
}

#endif

/// Calls work(weights, rate, rows) for one stretch of the order after another, with the quickest
/// kind of weights that is exact there. For each row, `work` may add up to ±2 × rate times it.
template <class Work>
void in_stretches(ExactWeights& weights, const Decimal& rate, RowOrder order, const Work& work) {
#ifdef __x86_64__
  constexpr std::size_t shortest = 16;  // Fewer rows do not repay loading the registers.
  const bool suits = weights.size() <= most_registers * kernels::lanes && avx2::is_supported();
  while (suits && order.size() >= shortest) {
    const Stretch stretch = weights.reserve(rate, order.size());
    if (stretch.rows < shortest) break;
    in_registers(stretch, order.first(stretch.rows), work);
    order = order.subspan(stretch.rows);
  }
#endif
  work(weights, rate, order);
}

template <class Work>
void in_stretches(DoubleWeights& weights, const Decimal& rate, RowOrder order, const Work& work) {
  work(weights, DoubleWeights::number(rate), order);
}

}  // namespace perceptrace
