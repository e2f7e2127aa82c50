#include "table/cell.hpp"

#include <algorithm>
#include <optional>

#include "message/text.hpp"

namespace perceptrace {
namespace {

bool is_among(std::string_view cell, std::initializer_list<std::string_view> words) {
  return cell.size() <= 5 && std::find(words.begin(), words.end(), folded(cell)) != words.end();
}

/// Whether these digits could be the first group of a number written in thousands.
bool could_lead(std::string_view digits) {
  return !digits.empty() && digits.size() <= 3 && digits[0] != '0';
}

/// The kind of a cell that is digits with at most a sign and one mark, as nearly all are.
std::optional<CellKind> simple_kind(std::string_view cell) {
  if (cell.empty()) return std::nullopt;
  cell.remove_prefix(static_cast<std::size_t>(cell[0] == '-'));
  std::size_t mark = std::string::npos;
  for (std::size_t at = 0; at < cell.size(); ++at) {
    if (cell[at] >= '0' && cell[at] <= '9') continue;
    if (mark != std::string::npos || (cell[at] != '.' && cell[at] != ',')) return std::nullopt;
    mark = at;
  }
  if (cell.empty() || (mark != std::string::npos && mark + 1 == cell.size())) return std::nullopt;
  if (mark == std::string::npos) return CellKind::whole;
  const bool doubtful = cell.size() - mark == 4 && could_lead(cell.substr(0, mark));
  if (cell[mark] == '.') return doubtful ? CellKind::maybe_point : CellKind::point;
  return doubtful ? CellKind::maybe_comma : CellKind::comma;
}

/// Digits and signs as a Chinese keyboard types them stand a fixed distance from their ASCII twins.
std::string half_width(std::string_view text) {
  constexpr char32_t distance = U'０' - U'0';
  std::string plain;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    const char32_t code = code_point(character);
    plain += code >= U'＋' && code <= U'９' ? std::string(1, static_cast<char>(code - distance))
                                            : std::string(character);
  }
  return plain;
}

/// The cell as a literal, if it is a number under that decimal mark. Else nothing that reads as
/// one.
std::string as_literal(std::string_view cell, char decimal_mark) {
  std::string text(cell);
  text = replaced(replaced(half_width(text), "−", "-"), "–", "-");
  const std::string thousands = decimal_mark == '.' ? "," : ".";
  for (const char* gap : {" ", "\u00A0", "\u202F", "\u2009", "'", "’"})
    text = replaced(text, gap, thousands);

  const std::size_t start = text.find_first_not_of("+-");
  const std::size_t end = std::min(text.find(decimal_mark), text.size());
  if (start == std::string::npos || text.find(thousands, end) != std::string::npos) return "";
  const std::vector<std::string> groups =
      split(std::string_view(text).substr(start, end - start), thousands);
  const auto is_three = [](const std::string& group) { return group.size() == 3; };
  if (groups.size() > 1 &&
      !(could_lead(groups[0]) && std::all_of(groups.begin() + 1, groups.end(), is_three))) {
    return "";
  }
  return replaced(replaced(text, thousands, ""), ",", ".");
}

bool is_number(std::string_view literal) {
  return read_literal(literal).status != Literal::Status::not_a_number;
}

/// What stands before the percent sign, or nothing where there is none.
std::optional<std::string_view> before_percent(std::string_view cell) {
  for (const std::string_view sign : {"%", "％"}) {
    if (cell.ends_with(sign) && cell.find(sign) + sign.size() == cell.size())
      return trimmed(cell.substr(0, cell.size() - sign.size()));
  }
  return std::nullopt;
}

}  // namespace

bool is_percentage(std::string_view cell) { return before_percent(cell).has_value(); }

CellKind kind_of(std::string_view cell) {
  if (const auto kind = simple_kind(cell)) return *kind;
  if (const auto number = before_percent(cell)) {
    const CellKind kind = kind_of(*number);
    return kind > CellKind::truth ? kind : CellKind::word;
  }
  if (is_number(cell))
    return cell.find('.') != std::string::npos ? CellKind::point : CellKind::whole;
  if (cell.find_first_of("0123456789\xEF") ==
      std::string::npos) {  // Full-width digits start with EF.
    if (is_among(cell, {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "?"}))
      return CellKind::missing;
    if (is_among(cell, {"y", "n"})) return CellKind::letter;
    return is_among(cell, {"true", "false", "yes", "no"}) ? CellKind::truth : CellKind::word;
  }
  const std::string with_point = as_literal(cell, '.');
  const std::string with_comma = as_literal(cell, ',');
  const bool has_point = half_width(cell).find('.') != std::string::npos;
  if (is_number(with_point) && is_number(with_comma)) {
    return with_point == with_comma ? CellKind::whole
           : has_point              ? CellKind::maybe_point
                                    : CellKind::maybe_comma;
  }
  if (is_number(with_point)) return CellKind::point;
  if (is_number(with_comma)) return has_point ? CellKind::grouped_comma : CellKind::comma;
  return CellKind::word;
}

Literal read_cell(std::string_view cell, char decimal_mark) {
  if (decimal_mark == '.') {
    if (Literal literal = read_literal(cell)) return literal;
  }
  const CellKind kind = kind_of(cell);
  if (kind == CellKind::truth || kind == CellKind::letter)
    return {Literal::Status::number, is_among(cell, {"true", "yes", "y"}) ? 1 : 0};
  if (const auto number = before_percent(cell); number && kind != CellKind::word) {
    Literal share = read_cell(*number, decimal_mark);
    share.value = (share.value * Decimal::power_of_ten(-2)).trimmed();
    return share;
  }
  return read_literal(as_literal(cell, decimal_mark));
}

}  // namespace perceptrace
