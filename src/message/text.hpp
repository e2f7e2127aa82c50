// Small operations on UTF-8 text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace perceptrace {

using Words = std::vector<std::string>;

/// Whether a byte goes on with a character that an earlier one began.
inline bool continues(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }
/// The count of code points, which is the width of a formula.
inline std::size_t characters(std::string_view text) {
  std::size_t count = 0;
  for (const char byte : text) count += continues(byte) ? 0 : 1;
  return count;
}
std::size_t width_beyond_ascii(std::string_view text);
/// The columns that text takes in a terminal, where a Chinese character takes two.
inline std::size_t width(std::string_view text) {
  for (const char byte : text) {
    if (static_cast<unsigned char>(byte) >= 0x80U) return width_beyond_ascii(text);
  }
  return text.size();
}
/// The text, then spaces up to that width.
std::string padded(std::string_view text, std::size_t columns);
/// Breaks text into lines of at most that width, at spaces or between Chinese characters.
std::vector<std::string> wrapped(std::string_view text, std::size_t columns);
/// The start of a long text, then "…".
std::string shortened(std::string_view text, std::size_t columns = 40);

/// Spells out control characters, so that a user's text cannot steer a terminal or break a line.
std::string printable(std::string_view text);
/// With each accent joined to its letter, however the system that wrote it stores them.
std::string composed(std::string_view text);
/// The same, as a library does it. Plain text need not go there.
std::string normal_form_c(std::string_view text);
/// Composed and in lower case, for comparing names: Latin, Greek and Cyrillic letters.
std::string folded(std::string_view written);
/// Without the spaces around it, no-break and full-width ones too.
std::string_view trimmed(std::string_view text);

bool has(const std::vector<std::string>& words, std::string_view word);
std::vector<std::string> split(std::string_view text, std::string_view separator);
std::string joined(const std::vector<std::string>& items, std::string_view separator);
/// "a, b, c", and "…" in place of those past `most`.
std::string listed(std::vector<std::string> items, std::size_t most = 12,
                   std::string_view comma = ", ");
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

/// Removes the first character from non-empty text and returns it.
std::string_view take_character(std::string_view& text);
char32_t code_point(std::string_view character);

/// A word as a shell needs it. Double quotes serve on every system, where they are enough.
std::string for_shell(const std::string& word);

inline bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

}  // namespace perceptrace
