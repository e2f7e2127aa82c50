#include "number/double_weights.hpp"

#include <cmath>
#include <cstring>
#include <utility>

namespace perceptrace {
namespace {

std::uint64_t bits_of(double value) {
  std::uint64_t bits = 0;
  if (value != 0) std::memcpy(&bits, &value, sizeof bits);  // −0 and 0 are the same weight
  return bits;
}

}  // namespace

DoubleWeights::DoubleWeights(const Line& start, const Matrix& rows, const Decimal& /*rate*/)
    : cells_(std::make_shared<const std::vector<double>>(rows.to_doubles())),
      bias_(number(start.bias)) {
  for (const Decimal& weight : start.weights) weights_.push_back(number(weight));
}

double DoubleWeights::z(std::size_t row) const {
  double sum = 0;
  for (std::size_t i = 0; i < weights_.size(); ++i) sum += weights_[i] * x(row, i);
  const double z = sum + bias_;
  if (!std::isfinite(z)) throw DoubleOverflow();
  return z;
}

void DoubleWeights::add(double step, std::size_t row) {
  for (std::size_t i = 0; i < weights_.size(); ++i) weights_[i] += step * x(row, i);
}

void DoubleWeights::take(DoubleWeights& other) {
  for (std::size_t i = 0; i < weights_.size(); ++i) {
    weights_[i] += std::exchange(other.weights_[i], 0);
  }
  bias_ += std::exchange(other.bias_, 0);
}

Line DoubleWeights::line() const {
  Line line{{}, decimal_of(bias_)};
  for (const double weight : weights_) line.weights.push_back(decimal_of(weight));
  return line;
}

std::uint64_t DoubleWeights::fingerprint() const {
  std::uint64_t fingerprint = mix(0, bits_of(bias_));
  for (const double weight : weights_) fingerprint = mix(fingerprint, bits_of(weight));
  return fingerprint;
}

}  // namespace perceptrace
