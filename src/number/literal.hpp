// Reads a written number into a Decimal, digit by digit, with no double on the way.
#pragma once

#include <string_view>

#include "number/decimal.hpp"

namespace perceptrace {

/// The most digits that a user's number may have on either side of its point, written out in full.
constexpr int max_digits = 1000;

struct Literal {
  enum class Status { number, too_long, not_a_number };
  Status status = Status::not_a_number;
  Decimal value;

  explicit operator bool() const { return status == Status::number; }
};

/// Reads 12, -0.5, +.5, 3. or 1.5e-3.
Literal read_literal(std::string_view text, int digit_limit = max_digits);

}  // namespace perceptrace
