#include "number/exact_weights.hpp"

#include <algorithm>

namespace perceptrace {

ExactWeights::ExactWeights(const Line& start, const Matrix& rows, const Decimal& rate)
    : rows_(&rows), places_(rate.places() + rows.places()) {
  for (const Decimal& weight : start.weights) places_ = std::max(places_, weight.places());
  places_ = std::max(places_, start.bias.places() - rows.places());
  assign(start);
}

void ExactWeights::assign(const Line& line) {
  narrow_ = NarrowWeights::pack(line, *rows_, places_);
  if (!narrow_) wide_.emplace(line, *rows_);
}

WideWeights& ExactWeights::widened() {
  if (narrow_) {
    wide_.emplace(line(), *rows_);
    narrow_.reset();
  }
  return *wide_;
}

void ExactWeights::take(ExactWeights& other) {
  Line total = line();
  for (std::size_t i = 0; i < total.weights.size(); ++i) total.weights[i] += other.weight(i);
  total.bias += other.bias();
  assign(total);
  other.assign({std::vector<Decimal>(total.weights.size()), 0});
}

Line ExactWeights::line() const {
  Line line{std::vector<Decimal>(rows_->columns()), bias()};
  for (std::size_t i = 0; i < line.weights.size(); ++i) line.weights[i] = weight(i);
  return line;
}

std::uint64_t ExactWeights::fingerprint() const {
  if (narrow_) return narrow_->fingerprint();
  std::uint64_t fingerprint = mix(0, bias().low_bits(places_ + rows_->places()));
  for (const Decimal& weight : wide_->line().weights) {
    fingerprint = mix(fingerprint, weight.low_bits(places_));
  }
  return fingerprint;
}

}  // namespace perceptrace
