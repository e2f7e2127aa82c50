// Writing digits is most of the work of a trace. This writes a short number with no loop and no
// branch, by keeping its eight digits in the eight bytes of one integer.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

namespace perceptrace {

inline bool suits_eight_digits(std::uint64_t count, int places) {
  return std::endian::native == std::endian::little && count < 100'000'000 && places < 8;
}

/// One digit in each byte, the leading one lowest. Each line splits every group of digits in two.
inline std::uint64_t digits_in_bytes(std::uint64_t count) {
  const std::uint64_t fours = count / 10'000 | (count % 10'000) << 32U;
  const std::uint64_t hundreds = (fours * 10'486 >> 20U) & 0x7F'0000'007FU;  // each four ÷ 100
  const std::uint64_t twos = hundreds | (fours - hundreds * 100) << 16U;
  const std::uint64_t tens = (twos * 103 >> 10U) & 0x000F'000F'000F'000FU;  // each two ÷ 10
  return tens | (twos - tens * 10) << 8U;
}

/// Writes count × 10^−places into room for 17 characters, and returns its end.
inline char* write_eight_digits(std::uint64_t count, int places, char* out) {
  const std::uint64_t digits = digits_in_bytes(count);
  const int leading_zeros = std::min(std::countr_zero(digits) / 8, 7 - places);
  const int before_point = 8 - places - leading_zeros;
  const int after_point = std::max(places - std::countl_zero(digits) / 8, 0);

  const std::uint64_t characters = digits | 0x3030'3030'3030'3030U;  // '0' in each byte
  const std::uint64_t whole = characters >> (8 * leading_zeros);
  const std::uint64_t fraction = std::rotl(characters, 8 * places);
  std::memcpy(out, &whole, sizeof whole);
  out[before_point] = '.';
  std::memcpy(out + before_point + 1, &fraction, sizeof fraction);
  return out + before_point + after_point + std::min(after_point, 1);
}

}  // namespace perceptrace
