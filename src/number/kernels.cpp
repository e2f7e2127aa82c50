#include "number/kernels.hpp"

#include <array>

#include "number/avx2.hpp"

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

[[gnu::target("avx2")]] std::int64_t dot_avx2(const std::int32_t* w, const std::int32_t* x,
                                              std::size_t size) {
  constexpr std::size_t ahead = 512;  // The rows lie one after another.
  __m256i sums = _mm256_setzero_si256();
  for (std::size_t i = 0; i * lanes < size; ++i) {
    if (size > ahead) __builtin_prefetch(x + i * lanes + ahead);
    sums += avx2::products(avx2::load(w, i), avx2::load(x, i));
  }
  return avx2::total(sums);
}

[[gnu::target("avx2")]] void add_avx2(std::int32_t* w, std::int32_t factor, const std::int32_t* x,
                                      std::size_t size) {
  for (std::size_t i = 0; i * lanes < size; ++i) {
    const __m256i in_row = avx2::load(x, i) & avx2::first_lanes(size - i * lanes);
    avx2::store(w, i, avx2::plus_multiple(avx2::load(w, i), factor, in_row));
  }
}

#endif

}  // namespace

const std::vector<Whole>& available() {
  static const std::vector<Whole> all = [] {
    std::vector<Whole> found = {{dot_plain, add_plain<std::int32_t>}};
#ifdef __x86_64__
    if (avx2::is_supported()) found.push_back({dot_avx2, add_avx2});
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
