// The two loops in which training spends its time, compiled for each processor's vector units.
#pragma once

#include <cstddef>
#include <cstdint>

namespace perceptrace::kernels {

/// Σ wᵢ·xᵢ. The caller has shown that it cannot overflow.
std::int64_t dot(const std::int32_t* w, const std::int32_t* x, std::size_t size);
/// w += factor × x. The caller has shown that it cannot overflow.
void add(std::int32_t* w, std::int32_t factor, const std::int32_t* x, std::size_t size);

/// Σ wᵢ·xᵢ, summed in no particular order.
double dot(const double* w, const double* x, std::size_t size);
void add(double* w, double factor, const double* x, std::size_t size);

}  // namespace perceptrace::kernels
