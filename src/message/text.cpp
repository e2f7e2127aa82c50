#include "message/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace perceptrace {
namespace {

bool is_control(char32_t code) {
  const bool turns_direction =
      (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return code < 0x20 || (code >= 0x7F && code <= 0x9F) || turns_direction || code == 0xFFFE ||
         code == 0xFFFF;
}

char32_t lower_case(char32_t code) {
  const auto within = [code](char32_t first, char32_t last) {
    return code >= first && code <= last;
  };
  if (within('A', 'Z') || (within(0xC0, 0xDE) && code != 0xD7) || within(0x391, 0x3AB) ||
      within(0x410, 0x42F)) {
    return code + 0x20;
  }
  if (within(0x400, 0x40F)) return code + 0x50;
  if (within(0x100, 0x137) || within(0x14A, 0x177)) return code | 1U;
  if (within(0x139, 0x148) || within(0x179, 0x17E)) return code + code % 2;
  return code == 0x3C2 ? 0x3C3 : code;  // Greek has two small sigmas.
}

/// Whether the space at `at` is inside something best kept whole: y = 0, (1, 2) or --set a=1.
bool binds(std::string_view text, std::size_t at) {
  const std::string_view before = text.substr(0, at);
  const std::string_view after = text.substr(at + 1);
  for (const std::string_view sign : {"=", "≥", "≤", ">", "<", "≈"}) {
    if (after.starts_with(sign) || before.ends_with(sign)) return true;
  }
  const bool before_number = after.find_first_of("0123456789") == 0 ||
                             (after.starts_with("−") && !after.starts_with("− "));
  return before_number || before.ends_with(" +") || before.ends_with(" −") ||
         before.ends_with("--set");
}

/// Only from U+1100 on is a character wide, and the punctuation and signs at E2 xx are narrow.
bool is_narrow(unsigned char byte) { return byte <= 0xE0U || byte == 0xE2U; }

std::size_t character_width(std::string_view character) {
  return is_narrow(character[0]) ? 1 : width(character);
}

/// The bytes of the longest start of the text that fits, and of one character at least.
std::size_t fitting_bytes(std::string_view text, std::size_t columns) {
  std::string_view rest = text;
  for (std::size_t used = 0; !rest.empty();) {
    const std::size_t here = text.size() - rest.size();
    used += character_width(take_character(rest));
    if (used > columns && here > 0) return here;
  }
  return text.size();
}

/// Whether a line may end before this byte: at a space, or beside a Chinese character.
bool may_break(std::string_view text, std::size_t at) {
  constexpr std::string_view never_first = "，。、；：？！）》”’…,.;:?!)";
  constexpr std::string_view never_last = "（《“‘(";
  if (text[at] == ' ' || continues(text[at])) return text[at] == ' ';
  std::size_t start = at - 1;
  while (start > 0 && at - start < 4 && continues(text[start])) --start;
  const std::string_view before = text.substr(start, at - start);
  std::string_view rest = text.substr(at);
  const std::string_view after = take_character(rest);
  return (character_width(before) > 1 || character_width(after) > 1) &&
         never_first.find(after) == std::string_view::npos &&
         never_last.find(before) == std::string_view::npos;
}

/// The last place where the first line may end or, a little before it, one where it reads well.
std::size_t line_end(std::string_view text, std::size_t columns) {
  constexpr std::size_t most_given_up = 24;
  const std::size_t full = fitting_bytes(text, columns);
  if (full == text.size()) return full;
  std::size_t last = full;
  while (last > 0 && !may_break(text, last)) --last;
  std::size_t in_a_sum = 0;  // A sum that must be broken is broken before a sign.
  for (std::size_t at = last; at > 0 && last - at < most_given_up; --at) {
    if (!may_break(text, at) || (text[at] == ' ' && binds(text, at))) continue;
    if (!text.substr(at).starts_with(" + ") && !text.substr(at).starts_with(" − ")) return at;
    in_a_sum = std::max(in_a_sum, at);
  }
  if (in_a_sum > 0) return in_a_sum;
  return last > 0 ? last : full;
}

}  // namespace

std::string_view take_character(std::string_view& text) {
  std::size_t size = 1;
  const bool leads = static_cast<unsigned char>(text.front()) >= 0xC0U;
  while (leads && size < std::min<std::size_t>(text.size(), 4) && continues(text[size])) ++size;
  const std::string_view character = text.substr(0, size);
  text.remove_prefix(size);
  return character;
}

char32_t code_point(std::string_view character) {
  const auto lead = static_cast<unsigned char>(character.front());
  if (character.size() == 1) return lead;
  char32_t code = lead & (0xFFU >> (character.size() + 1));
  for (const char byte : character.substr(1)) {
    code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  return code;
}

std::size_t width_beyond_ascii(std::string_view text) {
  unsigned char any_wide = 0;
  unsigned char count = 0;  // One byte wide, so that the loop takes 16 at a time.
  for (const char byte : text) {
    any_wide |= is_narrow(byte) ? 0 : 1;
    count += continues(byte) ? 0 : 1;
  }
  if (any_wide == 0) return text.size() <= UINT8_MAX ? count : characters(text);
  const std::size_t room = 2 * text.size();
  return room + text.size() - fmt::formatted_size("{:<{}}", text, room);
}

std::string padded(std::string_view text, std::size_t columns) {
  return std::string(text).append(columns - std::min(columns, width(text)), ' ');
}

std::vector<std::string> wrapped(std::string_view text, std::size_t columns) {
  if (!text.empty() && width(text) <= columns) return {std::string(text)};
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, line_end(text, columns));
    lines.emplace_back(line.substr(0, line.find_last_not_of(' ') + 1));
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ', line.size())));
  }
  return lines;
}

std::string shortened(std::string_view text, std::size_t columns) {
  if (width(text) <= columns) return std::string(text);
  std::string start;
  for (std::size_t used = 0; !text.empty();) {
    const std::string_view next = take_character(text);
    used += width(next);
    if (used >= columns) break;
    start += next;
  }
  return start + "…";
}

std::string printable(std::string_view text) {
  const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~'; };
  if (std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
  std::string safe;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    const char32_t code = code_point(character);
    if (code == '\n' || code == '\t' || code == '\r') {
      safe += ' ';
    } else if (is_control(code) || (character.size() == 1 && code >= 0x80)) {
      safe += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code));
    } else {
      safe += character;
    }
  }
  return safe;
}

std::string composed(std::string_view text) {
  const auto may_join = [](unsigned char byte) { return byte >= 0xCCU; };  // from U+0300 on
  return std::any_of(text.begin(), text.end(), may_join) ? normal_form_c(text) : std::string(text);
}

std::string folded(std::string_view written) {
  const std::string whole = composed(written);
  std::string_view text = whole;
  std::string lower;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    const char32_t code = lower_case(code_point(character));
    if (code < 0x80) {
      lower += static_cast<char>(code);
    } else if (character.size() == 2) {
      lower += static_cast<char>(0xC0U | code >> 6U);
      lower += static_cast<char>(0x80U | (code & 0x3FU));
    } else {
      lower += character;
    }
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::array<std::string_view, 8> spaces = {" ",      "\t",     "\r",     "\u00A0",
                                                      "\u3000", "\u202F", "\u200B", "\uFEFF"};
  for (std::size_t size = 0; size != text.size();) {
    size = text.size();
    for (const std::string_view space : spaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

bool has(const std::vector<std::string>& words, std::string_view word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

std::vector<std::string> split(std::string_view text, std::string_view separator) {
  std::vector<std::string> items;
  for (std::size_t end = 0; end != std::string_view::npos;) {
    end = text.find(separator);
    items.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(text.size(), items.back().size() + separator.size()));
  }
  return items;
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i)
    text.append(i > 0 ? separator : "").append(items[i]);
  return text;
}

std::string listed(std::vector<std::string> items, std::size_t most, std::string_view comma) {
  if (items.size() > most) {
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(most) - 1, items.end() - 1);
    items.insert(items.end() - 1, "…");
  }
  return joined(items, comma);
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  return joined(split(text, from), to);
}

std::string for_shell(const std::string& word) {
  if (!word.empty() && word.find_first_of(" \"'\\$`!&|;<>()[]{}*?#~") == std::string::npos)
    return word;
  if (word.find_first_of("\"\\$`!") == std::string::npos) return '"' + word + '"';
  return "'" + replaced(word, "'", "'\\''") + "'";
}

}  // namespace perceptrace
