#include "submission/handwriting.hpp"

#include <algorithm>
#include <cctype>

#include "message/text.hpp"
#include "table/cell.hpp"

namespace perceptrace {
namespace {

std::string with_plain_signs(std::string_view cell) {
  std::string text(cell);
  for (const auto& [from, to] : {std::pair("−", "-"),
                                 {"–", "-"},
                                 {"—", "-"},
                                 {"－", "-"},
                                 {"（", "("},
                                 {"）", ")"},
                                 {"，", ","},
                                 {"≈", "="},
                                 {"✓", ""},
                                 {"✔", ""},
                                 {"✗", ""},
                                 {"✘", ""},
                                 {"**", ""},
                                 {"$", ""},
                                 {"`", ""},
                                 {"->", "="},
                                 {"→", "="}})
    text = replaced(text, from, to);
  return std::string(trimmed(text));
}

bool is_name(std::string_view text) {
  const auto belongs = [](char byte) {
    return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '.';
  };
  return !is_digit(text[0]) && std::all_of(text.begin(), text.end(), belongs);
}

}  // namespace

Handwriting::Handwriting(const std::vector<Words>& lines) {
  for (const Words& line : lines) {
    for (const std::string& cell : line) {
      const CellKind kind = kind_of(cell);
      has_point_ |= kind == CellKind::point;
      has_comma_ |= kind == CellKind::comma || kind == CellKind::grouped_comma;
      if (!cell.starts_with('(') || !cell.ends_with(')') ||
          !is_value(cell.substr(1, cell.size() - 2)))
        continue;
      has_brackets_ = true;
      if (cell.starts_with("(-") || cell.starts_with("(−")) brackets_negate_ = false;
    }
  }
}

/// A student may write 0.7 on one line and 0,7 on the next. Only 1,200 and 1.200 are in doubt.
std::optional<Decimal> Handwriting::unsigned_number(std::string_view text) const {
  const CellKind kind = kind_of(text);
  if (kind < CellKind::truth) return std::nullopt;
  const bool takes_comma = kind == CellKind::comma || kind == CellKind::grouped_comma ||
                           (kind == CellKind::maybe_comma && !has_point_) ||
                           (kind == CellKind::maybe_point && has_comma_ && !has_point_);
  const Literal literal = read_cell(text, takes_comma ? ',' : '.');
  return literal ? std::optional(literal.value) : std::nullopt;
}

std::optional<Decimal> Handwriting::number(std::string_view cell) const {
  if (cell.empty()) return std::nullopt;
  if (auto plain = unsigned_number(cell)) return plain;
  const std::string whole = with_plain_signs(cell);
  if (const std::size_t open = whole.find('('); open > 1 && open != std::string::npos &&
                                                whole.ends_with(')') &&
                                                is_name(whole.substr(0, open))) {
    // As Python prints them: tensor(5., grad_fn=…), Decimal('0.1') and Fraction(1, 10).
    const Words parts =
        split(replaced(whole.substr(open + 1, whole.size() - open - 2), "'", ""), ",");
    const std::string first(trimmed(replaced(replaced(parts[0], "[", ""), "]", "")));
    if (whole.starts_with("Fraction") && parts.size() == 2) return number(first + "/" + parts[1]);
    return parts.size() == 1 || parts[1].find('=') != std::string::npos ? number(first)
                                                                        : std::nullopt;
  }
  std::string_view text = trimmed(std::string_view(whole).substr(whole.rfind('=') + 1));
  if (text.starts_with('\'')) text.remove_prefix(1);
  if (text.ends_with('*') || text.ends_with(',')) text.remove_suffix(1);

  int sign = 1;
  const std::size_t open = text.find_first_of("([");
  if (open != text.npos && (text.ends_with(')') || text.ends_with(']'))) {
    const std::string_view before = text.substr(0, open);
    if (!before.empty() && before != "-") return std::nullopt;
    if (before == "-" || (text[0] == '(' && brackets_negate_)) sign = -1;
    text = trimmed(text.substr(open + 1, text.size() - open - 2));
  }
  if (text.starts_with('-') || text.ends_with('-')) {
    sign = -1;
    text = trimmed(text.substr(text.starts_with('-') ? 1 : 0, text.size() - 1));
  } else if (text.starts_with('+')) {
    sign = 1;
    text = trimmed(text.substr(1));
  }
  const std::size_t stroke = text.find('/');
  const std::optional<Decimal> size = unsigned_number(trimmed(text.substr(0, stroke)));
  if (!size || stroke == text.npos) return size ? std::optional(*size * sign) : std::nullopt;
  const Decimal below = unsigned_number(trimmed(text.substr(stroke + 1))).value_or(0);
  if (below == 0) return std::nullopt;
  constexpr int places_of_a_fraction = 15;
  return quotient(*size * sign, below, places_of_a_fraction).trimmed();
}

std::vector<Decimal> Handwriting::numbers(std::string_view cell, std::size_t least,
                                          std::size_t most) const {
  std::string text = with_plain_signs(cell);
  if (cell.find("->") != cell.npos || cell.find("→") != cell.npos)
    text.erase(0, text.rfind('=') + 1);
  for (std::size_t at = 0; (at = text.find("Fraction(", at)) != std::string::npos;) {
    const std::size_t comma = text.find(", ", at);
    if (comma < text.find(')', at)) text.replace(comma, 2, "/");
    text.erase(at, std::string_view("Fraction").size());
  }
  const std::size_t close = text.find_last_of(")]");
  if (close != std::string::npos)
    text = text.substr(0, close).erase(0, text.find_first_of("([") + 1);
  for (const char* noise : {"np.float64", "np.int64", "(", ")", "[", "]"})
    text = replaced(text, noise, "");
  text = replaced(text, "- ", "-");
  for (const char* separator : {";", " ", ","}) {
    std::vector<Decimal> found;
    bool all_numbers = true;
    for (const std::string& part : split(text, separator)) {
      if (trimmed(part).empty() || part == ",") continue;
      const std::optional<Decimal> value = number(trimmed(part));
      all_numbers &= value.has_value();
      found.push_back(value.value_or(0));
    }
    if (all_numbers && found.size() >= least && found.size() <= most) return found;
  }
  return {};
}

bool is_ditto(std::string_view cell) {
  static const Words marks = {"\"",   "''", "〃", "″",    "”",     "“",   "„",   ",,",
                              "-\"-", "↑",  "^",  "same", "ditto", "do.", "同上"};
  return has(marks, folded(cell));
}

bool is_no_change(std::string_view cell) {
  static const Words marks = {"=",         "/",         "…",  "...", ".",    "unchanged",
                              "no change", "no update", "nc", "n/c", "不变", "不更新"};
  const bool is_dashes =
      !cell.empty() && with_plain_signs(cell).find_first_not_of('-') == std::string::npos;
  return is_dashes || has(marks, folded(cell));
}

bool looks_numeric(std::string_view cell) {
  if (is_value(cell)) return true;
  const std::string text = with_plain_signs(cell);
  const std::size_t first = text.find_first_not_of("([+-. ");
  return first != std::string::npos && is_digit(text[first]);
}

std::size_t count_numeric(const Words& cells) {
  return static_cast<std::size_t>(std::count_if(cells.begin(), cells.end(), looks_numeric));
}

std::string with_plain_digits(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    const char32_t code = code_point(character);
    const char32_t zero = code >= U'₀' && code <= U'₉'     ? U'₀'
                          : code >= U'０' && code <= U'９' ? U'０'
                                                           : 0;
    plain +=
        zero != 0 ? std::string(1, static_cast<char>('0' + code - zero)) : std::string(character);
  }
  return plain;
}

std::vector<std::size_t> counts_in(std::string_view text) {
  constexpr std::size_t largest = 1'000'000'000;
  std::vector<std::size_t> counts;
  bool is_inside = false;
  for (const char byte : with_plain_digits(text)) {
    if (is_digit(byte) && !is_inside) counts.push_back(0);
    is_inside = is_digit(byte);
    if (is_inside)
      counts.back() = std::min(largest, 10 * counts.back() + static_cast<std::size_t>(byte - '0'));
  }
  return counts;
}

}  // namespace perceptrace
