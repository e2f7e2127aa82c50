#include "number/kernels.hpp"

#include <array>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace perceptrace::kernels {
namespace {

std::int64_t dot_plain(const std::int32_t* w, const std::int32_t* x, std::size_t size) {
  std::int64_t sum = 0;
  for (std::size_t i = 0; i < size; ++i) sum += std::int64_t{w[i]} * x[i];
  return sum;
}

template <class Number>
void add_plain(Number* __restrict w, Number factor, const Number* __restrict x, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) w[i] += factor * x[i];
}

#ifdef __x86_64__

// Only these functions are compiled for AVX2, and they are called only where it exists.
// A multiply takes the even 32-bit lanes to 64 bits, so a shift brings the odd ones to it.

[[gnu::target("avx2")]] __m256i load8(const std::int32_t* from) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
}

[[gnu::target("avx2")]] std::int64_t total(__m256i four) {
  const __m128i two = _mm256_castsi256_si128(four) + _mm256_extracti128_si256(four, 1);
  return two[0] + two[1];
}

[[gnu::target("avx2")]] std::int64_t dot_avx2(const std::int32_t* w, const std::int32_t* x,
                                              std::size_t size) {
  constexpr std::size_t ahead = 512;  // The rows lie one after another.
  __m256i sums = _mm256_setzero_si256();
  for (std::size_t i = 0; i < size; i += lanes) {
    if (size > ahead) __builtin_prefetch(x + i + ahead);
    const __m256i weights = load8(w + i);
    const __m256i inputs = load8(x + i);
    sums += _mm256_mul_epi32(weights, inputs) +
            _mm256_mul_epi32(_mm256_srli_epi64(weights, 32), _mm256_srli_epi64(inputs, 32));
  }
  return total(sums);
}

[[gnu::target("avx2")]] void add_avx2(std::int32_t* w, std::int32_t factor, const std::int32_t* x,
                                      std::size_t size) {
  const __m256i lane = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
  for (std::size_t i = 0; i < size; i += lanes) {
    const __m256i in_row = _mm256_cmpgt_epi32(_mm256_set1_epi32(static_cast<int>(size - i)), lane);
    const __m256i change = _mm256_mullo_epi32(_mm256_set1_epi32(factor), load8(x + i)) & in_row;
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(w + i), _mm256_add_epi32(load8(w + i), change));
  }
}

#endif

}  // namespace

const std::vector<Whole>& available() {
  static const std::vector<Whole> all = [] {
    std::vector<Whole> found = {{dot_plain, add_plain<std::int32_t>}};
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) found.push_back({dot_avx2, add_avx2});
#endif
    return found;
  }();
  return all;
}

double dot(const double* w, const double* x, std::size_t size) {
  std::array<double, 4> sums{};
  std::size_t i = 0;
  for (; i + sums.size() <= size; i += sums.size()) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += w[i + lane] * x[i + lane];
  }
  for (; i < size; ++i) sums[0] += w[i] * x[i];
  return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

void add(double* w, double factor, const double* x, std::size_t size) {
  add_plain(w, factor, x, size);
}

}  // namespace perceptrace::kernels
