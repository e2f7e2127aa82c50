// Arithmetic on eight 32-bit numbers at once. Only functions marked for AVX2 are compiled for it,
// and they are called only where the processor has it.
#pragma once

#ifdef __x86_64__

#include <immintrin.h>

#include <cstddef>
#include <cstdint>

namespace perceptrace::avx2 {

inline bool is_supported() { return __builtin_cpu_supports("avx2"); }

/// The numbers from 8 × `vector` on.
[[gnu::target("avx2")]] inline __m256i load(const std::int32_t* numbers, std::size_t vector) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(numbers) + vector);
}
[[gnu::target("avx2")]] inline void store(std::int32_t* numbers, std::size_t vector,
                                          __m256i eight) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(numbers) + vector, eight);
}

/// A mask that keeps that many lanes.
[[gnu::target("avx2")]] inline __m256i first_lanes(std::size_t count) {
  return _mm256_cmpgt_epi32(_mm256_set1_epi32(static_cast<int>(count)),
                            _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}

/// The eight wᵢ·xᵢ, as four 64-bit sums of two. A multiply takes the even lanes only, so a shift
/// brings the odd ones to it.
[[gnu::target("avx2")]] inline __m256i products(__m256i w, __m256i x) {
  return _mm256_mul_epi32(w, x) +
         _mm256_mul_epi32(_mm256_srli_epi64(w, 32), _mm256_srli_epi64(x, 32));
}

/// The sum of four 64-bit numbers.
[[gnu::target("avx2")]] inline std::int64_t total(__m256i four) {
  const __m128i two = _mm256_castsi256_si128(four) + _mm256_extracti128_si256(four, 1);
  return (two + _mm_unpackhi_epi64(two, two))[0];
}

/// w + factor × x
[[gnu::target("avx2")]] inline __m256i plus_multiple(__m256i w, std::int32_t factor, __m256i x) {
  return _mm256_add_epi32(w, _mm256_mullo_epi32(_mm256_set1_epi32(factor), x));
}

}  // namespace perceptrace::avx2

#endif
