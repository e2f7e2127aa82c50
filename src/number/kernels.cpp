#include "number/kernels.hpp"

#include <array>

// The loader picks the clone that suits the processor, so one binary runs everywhere.
#if defined(__x86_64__) && defined(__GLIBC__)
#define PERCEPTRACE_CLONED __attribute__((target_clones("avx2", "default")))
#else
#define PERCEPTRACE_CLONED
#endif

namespace perceptrace::kernels {
namespace {

PERCEPTRACE_CLONED std::int64_t dot_whole(const std::int32_t* w, const std::int32_t* x,
                                          std::size_t size) {
  std::int64_t sum = 0;
  for (std::size_t i = 0; i < size; ++i) sum += std::int64_t{w[i]} * x[i];
  return sum;
}

PERCEPTRACE_CLONED void add_whole(std::int32_t* __restrict w, std::int32_t factor,
                                  const std::int32_t* __restrict x, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) w[i] += factor * x[i];
}

PERCEPTRACE_CLONED double dot_real(const double* w, const double* x, std::size_t size) {
  std::array<double, 8> lanes{};
  std::size_t i = 0;
  for (; i + lanes.size() <= size; i += lanes.size()) {
    for (std::size_t lane = 0; lane < lanes.size(); ++lane)
      lanes[lane] += w[i + lane] * x[i + lane];
  }
  double sum = 0;
  for (; i < size; ++i) sum += w[i] * x[i];
  return sum + (((lanes[0] + lanes[4]) + (lanes[1] + lanes[5])) +
                ((lanes[2] + lanes[6]) + (lanes[3] + lanes[7])));
}

PERCEPTRACE_CLONED void add_real(double* __restrict w, double factor, const double* __restrict x,
                                 std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) w[i] += factor * x[i];
}

}  // namespace

std::int64_t dot(const std::int32_t* w, const std::int32_t* x, std::size_t size) {
  return dot_whole(w, x, size);
}
void add(std::int32_t* w, std::int32_t factor, const std::int32_t* x, std::size_t size) {
  add_whole(w, factor, x, size);
}
double dot(const double* w, const double* x, std::size_t size) { return dot_real(w, x, size); }
void add(double* w, double factor, const double* x, std::size_t size) {
  add_real(w, factor, x, size);
}

}  // namespace perceptrace::kernels
