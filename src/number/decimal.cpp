#include "number/decimal.hpp"

#include <fmt/format.h>

#include <array>
#include <boost/multiprecision/cpp_int.hpp>
#include <cstdlib>

#include "number/literal.hpp"

#include "number/eight_digits.hpp"

namespace perceptrace {
namespace {

namespace mp = boost::multiprecision;
using Integer = mp::number<mp::cpp_int_backend<>, mp::et_off>;

constexpr int short_digits = 37;  // 10^37 < 2^125
constexpr auto powers = [] {
  std::array<Int128, short_digits + 1> table{1};
  for (std::size_t i = 1; i < table.size(); ++i) table[i] = table[i - 1] * 10;
  return table;
}();

Integer ten_to(int exponent) {
  if (exponent <= short_digits) return Integer(powers[exponent]);
  const Integer half = ten_to(exponent / 2);
  return half * half * (exponent % 2 == 0 ? 1 : 10);
}

template <class Whole>
Whole divide_half_even(const Whole& top, const Whole& bottom) {
  const auto size = [](const Whole& value) { return value < 0 ? Whole(-value) : value; };
  Whole whole = top / bottom;
  const Whole twice_left = size(top - whole * bottom) * 2;
  if (twice_left > size(bottom) || (twice_left == size(bottom) && whole % 2 != 0)) {
    whole += (top < 0) == (bottom < 0) ? 1 : -1;
  }
  return whole;
}

/// Appends digits × 10^−places, without the zeros that end the places.
void append_with_point(std::string& text, std::string_view digits, std::size_t places) {
  for (; places > 0 && digits.back() == '0'; --places) digits.remove_suffix(1);
  if (digits.size() <= places) {
    text.append("0.").append(places - digits.size(), '0').append(digits);
    return;
  }
  text.append(digits.substr(0, digits.size() - places));
  if (places > 0) text.append(".").append(digits.substr(digits.size() - places));
}

}  // namespace

struct Decimal::Long {
  Integer units;

  /// The count of `value` in `places`, which is at least its own.
  static Integer count(const Decimal& value, int places) {
    Integer units = value.long_ ? value.long_->units : Integer(value.units_);
    if (places > value.places_) units *= ten_to(places - value.places_);
    return units;
  }
  static Integer count(const Decimal& value) { return count(value, value.places_); }

  static Decimal decimal(Integer units, int places) {
    if (units == 0 || msb(abs(units)) < short_bits - 1) {
      const auto size = static_cast<Int128>(abs(units));
      return of_units(units < 0 ? -size : size, places);
    }
    Decimal value = of_units(units.sign(), places);
    value.long_ = std::make_shared<const Long>(Long{std::move(units)});
    return value;
  }
};

bool Decimal::count_in_more(int places, Int128& count) const {
  const int shift = places - places_;
  if (shift > short_digits || bits(units_) + bits(powers[shift]) >= short_bits) {
    return false;
  }
  count = units_ * powers[shift];
  return true;
}

Decimal& Decimal::add(const Decimal& other) {
  const int places = std::max(places_, other.places_);
  Int128 a = 0;
  Int128 b = 0;
  if (count_in(places, a) && other.count_in(places, b) && fits(a + b)) {
    units_ = a + b;
    places_ = places;
    return *this;
  }
  return *this = Long::decimal(Long::count(*this, places) + Long::count(other, places), places);
}

Decimal Decimal::multiply(const Decimal& a, const Decimal& b) {
  if (!a.long_ && !b.long_ && bits(a.units_) + bits(b.units_) < short_bits)
    return of_units(a.units_ * b.units_, a.places_ + b.places_);
  return Long::decimal(Long::count(a) * Long::count(b), a.places_ + b.places_);
}

Decimal Decimal::power_of_ten(int exponent) {
  if (exponent <= 0) return of_units(1, -exponent);
  if (exponent <= short_digits) return of_units(powers[exponent], 0);
  return Long::decimal(ten_to(exponent), 0);
}

Decimal Decimal::shortest(double value) { return read_literal(fmt::format("{}", value)).value; }

int Decimal::magnitude() const {
  if (sign() == 0) return 0;
  const std::string digits = long_ ? long_->units.str() : fmt::format("{}", units_);
  return static_cast<int>(digits.size()) - (sign() < 0 ? 2 : 1) - places_;
}

Decimal Decimal::trimmed() const {
  if (long_) return read_literal(str(), std::numeric_limits<int>::max()).value;
  Decimal value = *this;
  for (; value.places_ > 0 && value.units_ % 10 == 0; --value.places_) value.units_ /= 10;
  return value;
}

std::uint64_t Decimal::long_low_bits() const {
  return static_cast<std::uint64_t>(units_) *
         static_cast<std::uint64_t>(abs(long_->units) & ~std::uint64_t{0});
}

Decimal Decimal::rounded(int places) const {
  return places >= places_ ? *this : quotient(*this, 1, places);
}

double Decimal::to_double() const {
  // Both operands are exact in a double, so the one division rounds correctly.
  if (!long_ && bits(units_) <= 53 && places_ <= 22) return estimate();
  return std::strtod(str().c_str(), nullptr);
}

double Decimal::estimate() const {
  static constexpr auto divisors = [] {
    std::array<double, powers.size()> table{};
    for (std::size_t i = 0; i < table.size(); ++i) table[i] = static_cast<double>(powers[i]);
    return table;
  }();
  if (long_ || places_ > short_digits) return std::strtod(str().c_str(), nullptr);
  // In two halves, since the processor converts no more than 64 bits at once.
  const Int128 size = units_ < 0 ? -units_ : units_;
  const double whole = static_cast<double>(static_cast<std::int64_t>(size >> 63)) * 0x1p63 +
                       static_cast<double>(static_cast<std::int64_t>(size & INT64_MAX));
  return (units_ < 0 ? -whole : whole) / divisors[places_];
}

char* Decimal::write_digits(char* out) const {
  const auto units = static_cast<std::int64_t>(units_);
  if (long_ || units != units_ || units == INT64_MIN || places_ >= 40) return nullptr;
  auto left = static_cast<std::uint64_t>(std::abs(units));
  if (suits_eight_digits(left, places_)) return write_eight_digits(left, places_, out);
  int places = places_;
  for (; places > 0 && left % 10 == 0; --places) left /= 10;
  int digits = places + 1;
  while (digits < 19 && left >= powers[digits]) ++digits;
  char* const end = out + digits + (places > 0 ? 1 : 0);
  for (char* at = end; at != out; left /= 10) {
    *--at = static_cast<char>('0' + left % 10);
    if (--places == 0) *--at = '.';
  }
  return end;
}

void Decimal::append_size_to(std::string& text) const {
  std::array<char, brief_length> buffer;
  if (const char* end = write_size_if_brief(buffer.data())) {
    text.append(buffer.data(), static_cast<std::size_t>(end - buffer.data()));
  } else {
    append_with_point(text, long_ ? abs(long_->units).str() : fmt::format("{}", units_ * sign()),
                      static_cast<std::size_t>(places_));
  }
}

std::string Decimal::str() const {
  std::string text = sign() < 0 ? "-" : "";
  append_size_to(text);
  return text;
}

Decimal quotient(const Decimal& a, const Decimal& b, int places) {
  if (places < 0) {
    const Decimal unit = Decimal::power_of_ten(-places);
    return quotient(a, b * unit, 0) * unit;
  }
  const int common = std::max(a.places_ - places, b.places_);
  Int128 top = 0;
  Int128 bottom = 0;
  if (a.count_in(common + places, top) && b.count_in(common, bottom)) {
    return Decimal::of_units(divide_half_even(top, bottom), places);
  }
  using Long = Decimal::Long;
  return Long::decimal(divide_half_even(Long::count(a, common + places), Long::count(b, common)),
                       places);
}

Decimal ratio(const Decimal& a, const Decimal& b, int digits) {
  return quotient(a, b, digits + 2 - a.magnitude() + b.magnitude()).significant(digits);
}

Decimal whole_quotient(const Decimal& a, const Decimal& b) {
  using Long = Decimal::Long;
  const int places = std::max(a.places_, b.places_);
  return Long::decimal(Long::count(a, places) / Long::count(b, places), 0);
}

Decimal square_root(const Decimal& value, int digits) {
  const int places = value.places_ / 2 + digits + 4;
  return Decimal::Long::decimal(sqrt(Decimal::Long::count(value, 2 * places)), places)
      .significant(digits)
      .trimmed();
}

Decimal common_divisor(const Decimal& a, const Decimal& b) {
  using Long = Decimal::Long;
  return Long::decimal(gcd(Long::count(a.rounded(0)), Long::count(b.rounded(0))), 0);
}

}  // namespace perceptrace
