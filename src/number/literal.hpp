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

/// The quick way for what fills a table: a sign, up to 36 digits and a point, which may be a comma.
/// Returns false for anything else.
inline bool read_plain(std::string_view text, char point, Decimal& value) {
  if (text.empty() || text.size() > 36) return false;
  const bool negative = text[0] == '-';
  text.remove_prefix(static_cast<std::size_t>(negative));
  std::size_t point_at = text.size();
  const auto read = [&](auto units) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      const auto digit = static_cast<unsigned char>(text[at] - '0');
      if (digit <= 9) {
        units = units * 10 + digit;
      } else if (text[at] != point || std::exchange(point_at, at) != text.size()) {
        return false;
      }
    }
    const bool has_point = point_at < text.size();
    auto places = static_cast<int>(has_point ? text.size() - point_at - 1 : 0);
    for (std::size_t last = text.size() - 1; places > 0 && text[last] == '0'; --last, --places)
      units /= 10;
    value = Decimal::of_units(units * (1 - 2 * static_cast<int>(negative)), places);
    return text.size() > (has_point ? 1 : 0);
  };
  return text.size() <= 18 ? read(std::int64_t{0}) : read(Int128{0});
}

}  // namespace perceptrace
