// The two loops in which training spends its time, with the vector units that the processor has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace perceptrace::kernels {

/// Whole numbers are taken this many at a time. So `w` must be padded with zeros to a multiple of
/// it, and `x` must be readable as far.
constexpr std::size_t lanes = 8;

/// The caller has shown that nothing can overflow.
struct Whole {
  /// Σ wᵢ·xᵢ
  std::int64_t (*dot)(const std::int32_t* w, const std::int32_t* x, std::size_t size);
  /// w += factor × x
  void (*add)(std::int32_t* w, std::int32_t factor, const std::int32_t* x, std::size_t size);
};

/// The loops that this processor can run, from the portable ones to the quickest.
const std::vector<Whole>& available();

/// Σ wᵢ·xᵢ, summed in no particular order.
double dot(const double* w, const double* x, std::size_t size);
void add(double* w, double factor, const double* x, std::size_t size);

}  // namespace perceptrace::kernels
