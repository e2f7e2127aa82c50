#include "kinds/kernel_examples.hpp"

#include <numeric>

namespace perceptrace {
namespace {

/// Far more than rounding takes from one kernel, at the most inputs and the highest degree.
constexpr double share_in_doubt = 1e-10;

/// z, summed over the rows from the first.
template <class Number>
Number dual_z(const std::vector<Number>& alphas, const Number& bias, const Examples& examples,
              const Matrix& other, std::size_t row) {
  Number sum = 0;
  for (std::size_t j = 0; j < alphas.size(); ++j) {
    if (sign(alphas[j]) != 0)
      sum += alphas[j] * (examples.between<Number>(j, other, row) * examples.t[j]);
  }
  return sum + bias;
}

}  // namespace

Examples::Examples(Kernel kernel, Matrix x, std::vector<int> t)
    : kernel(std::move(kernel)),
      x(std::move(x)),
      t(std::move(t)),
      gamma_(this->kernel.gamma.value_or(0).estimate()),
      constant_(this->kernel.constant.estimate()) {
  for (std::size_t j = 0; j < this->t.size(); ++j) lengths_.push_back(this->x.dot(j, this->x, j));
}

int Examples::side(const Line& dual, const Matrix& other, std::size_t row) const {
  if (!kernel.gamma) return sign(dual_z(dual.weights, dual.bias, *this, other, row));
  return sign(dual_z(to_doubles(dual.weights), dual.bias.to_double(), *this, other, row));
}

double Examples::estimate(std::size_t j, const double* point) const {
  const double* own = this->point(j);
  double sum = 0;
  if (kernel.gamma) {
    for (std::size_t i = 0; i < x.columns(); ++i) sum += (own[i] - point[i]) * (own[i] - point[i]);
    return std::exp(-gamma_ * sum);
  }
  const double base = std::inner_product(own, own + x.columns(), point, constant_);
  double power = base;
  for (int factors = 1; factors < kernel.degree; ++factors) power *= base;
  return power;
}

/// By Cauchy and Schwarz, the terms of a polynomial K(a, b) come to at most √K(a, a) × √K(b, b) in
/// size. A Gaussian is at most 1, but far from the origin its distances lose digits.
double Examples::doubt(const double* point) const {
  const double length = std::inner_product(point, point + x.columns(), point, 0.0);
  constexpr double least = 1e-100;  // so that nothing is lost to underflow
  const double size = kernel.gamma ? 1 + 1e-4 * std::sqrt(gamma_ * length)
                                   : std::pow(length + constant_, kernel.degree / 2.0);
  return std::sqrt(share_in_doubt) * std::max(size, least);
}

bool is_clear_of_zero(double z, double bias, double doubt, std::size_t terms) {
  constexpr double lost_in_a_sum = 1e-15;
  const double growth = 1 + static_cast<double>(terms) * lost_in_a_sum / share_in_doubt;
  return std::isfinite(z) && std::abs(z) > doubt * growth + std::abs(bias) * lost_in_a_sum + 1e-290;
}

}  // namespace perceptrace
