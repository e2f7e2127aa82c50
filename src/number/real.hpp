// A number that is an exact fraction for as long as its operations allow, and a double after that.
#pragma once

#include <optional>
#include <string>

#include "number/decimal.hpp"

namespace perceptrace {

class Real {
 public:
  Real(Decimal value = 0) : top_(std::move(value)) {}  // NOLINT(google-explicit-constructor)
  Real(int value) : top_(value) {}                     // NOLINT(google-explicit-constructor)
  /// One that is not exact. It need not be finite.
  static Real about(double value);

  bool is_exact() const { return !estimate_; }
  /// Whether decimal() is the very number: 1/4 ends, and 1/3 does not.
  bool ends() const { return is_exact() && bottom_ == 1; }
  bool is_finite() const;
  int sign() const;
  double to_double() const;
  /// Where it does not end, the digits of the nearest double. It must be finite.
  Decimal decimal() const { return ends() ? top_ : Decimal::shortest(to_double()); }
  /// "-1/3", of an exact number that does not end.
  std::string fraction() const { return top_.str() + "/" + bottom_.str(); }

  friend Real operator+(const Real& a, const Real& b);
  friend Real operator*(const Real& a, const Real& b);
  friend Real operator/(const Real& a, const Real& b);
  friend Real operator-(const Real& a) { return a * -1; }
  friend Real operator-(const Real& a, const Real& b) { return a + -b; }
  Real& operator+=(const Real& more) { return *this = *this + more; }
  friend bool operator>(const Real& a, const Real& b) { return (a - b).sign() > 0; }

 private:
  static Real of_fraction(Decimal top, Decimal bottom);

  Decimal top_;
  Decimal bottom_ = 1;  // If it is not 1, both are whole and in lowest terms.
  std::optional<double> estimate_;
};

/// Exact for a whole exponent.
Real pow(const Real& base, const Real& exponent);

}  // namespace perceptrace
