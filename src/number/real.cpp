#include "number/real.hpp"

#include <algorithm>
#include <cmath>

#include "number/line.hpp"

namespace perceptrace {
namespace {

/// Squaring doubles a number's digits, so a few lines could fill any memory.
constexpr int most_exact_digits = 300;

bool is_too_long(const Decimal& number) {
  return std::max(number.magnitude(), number.places()) > most_exact_digits;
}

}  // namespace

Real Real::about(double value) {
  Real inexact;
  inexact.estimate_ = value;
  return inexact;
}

Real Real::of_fraction(Decimal top, Decimal bottom) {
  if (bottom != 1) {
    const Decimal scale = Decimal::power_of_ten(std::max(top.places(), bottom.places()));
    top = (top * scale * bottom.sign()).trimmed();
    bottom = abs(bottom * scale).trimmed();
    // A bottom of n digits has fewer than 4n factors 2, so if the fraction ends, it ends by then.
    const Decimal ended = quotient(top, bottom, 4 * (bottom.magnitude() + 1));
    const bool ends = ended * bottom == top;
    const Decimal shared = ends ? 1 : common_divisor(abs(top), bottom);
    top = ends ? ended : whole_quotient(top, shared);
    bottom = ends ? 1 : whole_quotient(bottom, shared);
  }
  Real exact(top.trimmed());
  exact.bottom_ = bottom;
  return is_too_long(exact.top_) || is_too_long(bottom) ? about(exact.to_double()) : exact;
}

bool Real::is_finite() const { return is_exact() || std::isfinite(*estimate_); }

int Real::sign() const { return is_exact() ? top_.sign() : perceptrace::sign(*estimate_); }

double Real::to_double() const {
  if (!is_exact()) return *estimate_;
  return (ends() ? top_ : ratio(top_, bottom_, 30)).to_double();
}

Real operator+(const Real& a, const Real& b) {
  if (!a.is_exact() || !b.is_exact()) return Real::about(a.to_double() + b.to_double());
  return Real::of_fraction(a.top_ * b.bottom_ + b.top_ * a.bottom_, a.bottom_ * b.bottom_);
}

Real operator*(const Real& a, const Real& b) {
  if (!a.is_exact() || !b.is_exact()) return Real::about(a.to_double() * b.to_double());
  return Real::of_fraction(a.top_ * b.top_, a.bottom_ * b.bottom_);
}

Real operator/(const Real& a, const Real& b) {
  if (b.sign() == 0) return Real::about(NAN);
  if (!a.is_exact() || !b.is_exact()) return Real::about(a.to_double() / b.to_double());
  return Real::of_fraction(a.top_ * b.bottom_, a.bottom_ * b.top_);
}

Real pow(const Real& base, const Real& exponent) {
  const bool is_whole = exponent.ends() && exponent.decimal().trimmed().places() == 0;
  if (!is_whole || !base.is_exact() || abs(exponent.decimal()) > INT32_MAX)
    return Real::about(std::pow(base.to_double(), exponent.to_double()));
  Real result = 1;
  Real square = exponent.sign() < 0 ? 1 / base : base;
  for (Int128 left = abs(exponent.decimal()).trimmed().units(); left > 0; left /= 2) {
    if (left % 2 == 1) result = result * square;
    square = square * square;
  }
  return result;
}

}  // namespace perceptrace
