// The numbers a person writes on paper: decimals that never round and never overflow.
#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace perceptrace {

__extension__ using Int128 = __int128;

/// A whole count of units, each worth 10^−places. A count too long for 126 bits moves to the heap.
class Decimal {
 public:
  Decimal() = default;
  template <std::integral Whole>
  Decimal(Whole whole) : units_(whole) {}  // NOLINT(google-explicit-constructor): loses nothing

  Decimal(const Decimal&) = default;
  Decimal(Decimal&&) = default;
  /// Touches the heap's count only where there is one. Traces assign millions of numbers.
  [[gnu::always_inline]] Decimal& operator=(const Decimal& other) {  // NOLINT(*-self-assignment)
    units_ = other.units_;
    places_ = other.places_;
    if (long_ || other.long_) [[unlikely]]
      long_ = other.long_;
    return *this;
  }

  /// units × 10^−places, for |units| < 2^126 and places ≥ 0.
  static Decimal of_units(Int128 units, int places) {
    Decimal value;
    value.units_ = units;
    value.places_ = places;
    return value;
  }
  static Decimal power_of_ten(int exponent);
  /// The shortest decimal that reads back as this finite double: what Python prints.
  static Decimal shortest(double value);

  int sign() const { return (units_ > 0 ? 1 : 0) - (units_ < 0 ? 1 : 0); }
  /// The places that the count is kept in, which may end in zeros.
  int places() const { return places_; }
  /// Whether units() is the whole count.
  bool is_short() const { return !long_; }
  Int128 units() const { return units_; }
  /// The count in `places`, which is at least places(). Returns false where that is not short.
  bool count_in(int places, Int128& count) const {
    count = units_;
    return !long_ && (places == places_ || count_in_more(places, count));
  }
  /// The exponent of the leading digit: 2 for 345, −1 for 0.5, and 0 for zero.
  int magnitude() const;
  /// The same value with no zeros at the end of its places.
  Decimal trimmed() const;
  /// value × 10^places modulo 2^64, for fingerprints. `places` is at least places().
  std::uint64_t low_bits(int places) const {
    std::uint64_t low = long_ ? long_low_bits() : static_cast<std::uint64_t>(units_);
    for (int i = places_; i < places && low != 0; ++i) low *= 10;
    return low;
  }

  /// Rounded half to even. Negative places round to tens, hundreds and so on.
  Decimal rounded(int places) const;
  Decimal significant(int digits) const { return rounded(digits - 1 - magnitude()); }
  /// The nearest double.
  double to_double() const;
  /// A double within a few units in the last place, found much sooner than the nearest.
  double estimate() const;

  /// All the digits and no more: no exponent, no zeros at the end, no "-0".
  std::string str() const;
  /// The same, without the sign.
  void append_size_to(std::string& text) const;
  /// The same for the brief numbers that fill a trace, into room for `brief_length` characters.
  /// Returns their end, or null where the number is not brief.
  [[gnu::always_inline]] char* write_size_if_brief(char* out) const {
    const auto units = static_cast<std::int64_t>(units_);
    const bool is_one_digit = units == units_ && units > -10 && units < 10 && !long_;
    if (!is_one_digit || (places_ > 1 && units != 0)) return write_digits(out);
    // Most numbers in a classroom trace are like 7 or 0.7.
    const std::size_t at = places_ == 1 && units != 0 ? 2 : 0;
    out[0] = '0';
    out[1] = '.';
    out[at] = static_cast<char>('0' + (units < 0 ? -units : units));
    return out + at + 1;
  }
  static constexpr std::size_t brief_length = 48;

  /// += of_units(units, places)
  Decimal& add_units(Int128 units, int places) {
    const Int128 total = units_ + units;
    if (places_ != places || long_ || !fits(total)) return add(of_units(units, places));
    units_ = total;
    return *this;
  }
  Decimal& operator+=(const Decimal& other) {
    return other.long_ ? add(other) : add_units(other.units_, other.places_);
  }
  friend Decimal operator+(Decimal a, const Decimal& b) { return std::move(a += b); }
  friend Decimal operator-(const Decimal& a) {
    return a.long_ ? multiply(a, -1) : of_units(-a.units_, a.places_);
  }
  friend Decimal operator-(const Decimal& a, const Decimal& b) { return a + -b; }
  friend Decimal operator*(const Decimal& a, const Decimal& b) {
    const auto left = static_cast<std::int64_t>(a.units_);
    const auto right = static_cast<std::int32_t>(b.units_);
    if (a.long_ || b.long_ || left != a.units_ || right != b.units_) return multiply(a, b);
    return of_units(Int128{left} * right, a.places_ + b.places_);
  }
  friend std::strong_ordering operator<=>(const Decimal& a, const Decimal& b) {
    return (a - b).sign() <=> 0;
  }
  friend bool operator==(const Decimal& a, const Decimal& b) { return (a - b).sign() == 0; }

  friend Decimal quotient(const Decimal& a, const Decimal& b, int places);
  friend Decimal whole_quotient(const Decimal& a, const Decimal& b);
  friend Decimal square_root(const Decimal& value, int digits);
  friend Decimal common_divisor(const Decimal& a, const Decimal& b);

 private:
  struct Long;
  static constexpr int short_bits = 126;

  static int bits(Int128 units) {
    const Int128 size = units ^ (units >> 127);  // ~units where it is negative
    const auto high = static_cast<std::uint64_t>(size >> 64);
    return high != 0 ? 128 - __builtin_clzll(high)
                     : 64 - __builtin_clzll(static_cast<std::uint64_t>(size) | 1U);
  }
  static bool fits(Int128 units) {
    const auto top = static_cast<std::int64_t>(units >> (short_bits - 1));
    return static_cast<std::uint64_t>(top + 1) <= 1;
  }
  char* write_digits(char* out) const;
  static Decimal multiply(const Decimal& a, const Decimal& b);
  Decimal& add(const Decimal& other);
  std::uint64_t long_low_bits() const;
  bool count_in_more(int places, Int128& count) const;

  Int128 units_ = 0;  // Only the sign, while long_ holds the count.
  int places_ = 0;
  std::shared_ptr<const Long> long_;
};

inline Decimal abs(const Decimal& value) { return value.sign() < 0 ? -value : value; }
/// a ÷ b, rounded half to even.
Decimal quotient(const Decimal& a, const Decimal& b, int places);
/// a ÷ b, to about that many significant digits.
Decimal ratio(const Decimal& a, const Decimal& b, int digits);
/// a ÷ b with the fraction cut off.
Decimal whole_quotient(const Decimal& a, const Decimal& b);
/// √value, to that many significant digits.
Decimal square_root(const Decimal& value, int digits);
/// The greatest common divisor of two whole numbers.
Decimal common_divisor(const Decimal& a, const Decimal& b);

}  // namespace perceptrace
