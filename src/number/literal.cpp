#include "number/literal.hpp"

#include <algorithm>

namespace perceptrace {
namespace {

std::string_view take_digits(std::string_view& text) {
  std::size_t count = 0;
  while (count < text.size() && text[count] >= '0' && text[count] <= '9') ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

bool take(std::string_view& text, char wanted) {
  const bool found = !text.empty() && text.front() == wanted;
  if (found) text.remove_prefix(1);
  return found;
}

int take_sign(std::string_view& text) {
  if (take(text, '-')) return -1;
  take(text, '+');
  return 1;
}

/// The whole number that `before` followed by `digits` spells.
template <class Whole>
Whole extend(Whole before, std::string_view digits) {
  for (const char digit : digits) before = before * 10 + (digit - '0');
  return before;
}

Decimal extend_long(Decimal before, std::string_view digits) {
  for (constexpr std::size_t stride = 18; !digits.empty();) {
    const std::string_view piece = digits.substr(0, stride);
    before = before * Decimal::power_of_ten(static_cast<int>(piece.size())) +
             extend<std::int64_t>(0, piece);
    digits.remove_prefix(piece.size());
  }
  return before;
}

}  // namespace

Literal read_literal(std::string_view text, int digit_limit) {
  const int sign = take_sign(text);
  std::string_view whole = take_digits(text);
  std::string_view fraction = take(text, '.') ? take_digits(text) : std::string_view();
  if (whole.empty() && fraction.empty()) return {};

  std::int64_t exponent = 0;
  if (take(text, 'e') || take(text, 'E')) {
    const int direction = take_sign(text);
    const std::string_view digits = take_digits(text);
    if (digits.empty()) return {};
    for (const char digit : digits) {
      exponent = std::min<std::int64_t>(exponent * 10 + (digit - '0'), 1'000'000'000'000);
    }
    exponent *= direction;
  }
  if (!text.empty()) return {};

  while (!whole.empty() && whole.front() == '0') whole.remove_prefix(1);
  while (!fraction.empty() && fraction.back() == '0') fraction.remove_suffix(1);
  if (whole.empty() && fraction.empty()) return {Literal::Status::number, 0};
  const std::int64_t places = static_cast<std::int64_t>(fraction.size()) - exponent;
  if (places > digit_limit || static_cast<std::int64_t>(whole.size()) + exponent > digit_limit) {
    return {Literal::Status::too_long, 0};
  }

  const std::size_t length = whole.size() + fraction.size();
  if (places >= 0 && length <= 36) {
    const Int128 units = length <= 18 ? extend(extend<std::int64_t>(0, whole), fraction)
                                      : extend(extend<Int128>(0, whole), fraction);
    return {Literal::Status::number, Decimal::of_units(sign * units, static_cast<int>(places))};
  }
  const Decimal units = extend_long(extend_long(0, whole), fraction);
  return {Literal::Status::number, units * sign * Decimal::power_of_ten(static_cast<int>(-places))};
}

}  // namespace perceptrace
