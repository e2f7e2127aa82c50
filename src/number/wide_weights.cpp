#include "number/wide_weights.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "number/kernels.hpp"

namespace perceptrace {
namespace {

/// More than the relative error of Decimal::estimate() twice over, a product and a sum together.
constexpr double slack = 16 * std::numeric_limits<double>::epsilon();
/// More than the absolute error of a result that underflows.
constexpr double tiny = std::numeric_limits<double>::min();

}  // namespace

WideWeights::WideWeights(Line line, const Matrix& rows)
    : line_(std::move(line)),
      rows_(&rows),
      cells_(rows.estimates().data()),
      estimate_(estimate(line_)) {
  for (const double cell : rows.estimates())
    largest_cell_ = std::max(largest_cell_, std::abs(cell));
}

WideWeights::Estimate WideWeights::estimate(const Line& line) {
  Estimate fresh;
  for (const Decimal& weight : line.weights) fresh.values.push_back(weight.estimate());
  fresh.values.push_back(line.bias.estimate());
  for (const double value : fresh.values) fresh.reach = std::max(fresh.reach, std::abs(value));
  fresh.drift = fresh.reach * slack + tiny;
  return fresh;
}

Rough WideWeights::rough_z(std::size_t row) const {
  constexpr double most_drift = 1e-11;
  if (estimate_.drift > estimate_.reach * most_drift + tiny) estimate_ = estimate(line());
  const std::size_t size = line_.weights.size();
  const double z =
      kernels::dot(estimate_.values.data(), cells_ + row * size, size) + estimate_.values.back();

  // Each term is off by its weight's drift, and by one rounding for each addition it goes through.
  const auto terms = static_cast<double>(size + 1);
  const double doubt = (estimate_.drift + estimate_.reach * slack * terms) * largest_cell_ * terms;
  return {z, doubt};
}

int WideWeights::side(std::size_t row) const {
  const auto [z, doubt] = rough_z(row);
  if (std::abs(z) > doubt && std::isfinite(z)) return static_cast<int>(std::copysign(1.0, z));

  estimate_ = estimate(line());
  return line_.z(rows_->row(row)).sign();
}

void WideWeights::settle() const {
  if (owed_) rows_->add_row_to(line_.weights, owed_->step, owed_->row);
  owed_.reset();
}

const Line& WideWeights::line() const {
  settle();
  return line_;
}

void WideWeights::add(const Decimal& step, std::size_t row) {
  rows_->prefetch(row);
  settle();
  owed_ = {step, row};

  const std::size_t size = line_.weights.size();
  const double factor = step.estimate();
  kernels::add(estimate_.values.data(), factor, cells_ + row * size, size);
  estimate_.reach += std::abs(factor) * largest_cell_;
  estimate_.drift += estimate_.reach * slack + tiny * largest_cell_;
}

void WideWeights::add_to_bias(const Decimal& step) {
  line_.bias += step;
  double& bias = estimate_.values.back();
  bias = line_.bias.estimate();
  estimate_.reach = std::max(estimate_.reach, std::abs(bias));
  estimate_.drift = std::max(estimate_.drift, estimate_.reach * slack + tiny);
}

}  // namespace perceptrace
