#include "lesson/formula_tokens.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "message/text.hpp"

namespace perceptrace {
namespace {

/// What books print and Chinese keyboards type, and what each stands for.
constexpr std::array<std::pair<std::string_view, std::string_view>, 21> other_spellings = {{
    {"**", "^"},     {"×", "*"},      {"·", "*"},  {"⋅", "*"},  {"∗", "*"},  {"÷", "/"},
    {"−", "-"},      {"–", "-"},      {"²", "²"},  {"³", "³"},  {"（", "("}, {"）", ")"},
    {"，", ","},     {"；", ";"},     {"＝", "="}, {"＋", "+"}, {"－", "-"}, {"\n", ";"},
    {"\u00A0", " "}, {"\u3000", " "}, {"\r", " "},
}};

auto other_spelling(std::string_view text) {
  return std::find_if(other_spellings.begin(), other_spellings.end(),
                      [&](const auto& spelling) { return text.starts_with(spelling.first); });
}

/// Letters of any script, and _.
bool starts_with_letter(std::string_view text) {
  const auto byte = static_cast<unsigned char>(text[0]);
  return byte >= 0x80U ? other_spelling(text) == other_spellings.end()
                       : std::isalpha(byte) != 0 || byte == '_';
}

std::size_t name_length(std::string_view text) {
  std::string_view rest = text;
  while (!rest.empty() && (starts_with_letter(rest) || is_digit(rest[0]) || rest[0] == '.'))
    take_character(rest);
  return text.size() - rest.size();
}

std::size_t number_length(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  if (digits + 1 >= text.size() || (text[digits] != 'e' && text[digits] != 'E')) return digits;
  const std::size_t first = digits + (text[digits + 1] == '-' || text[digits + 1] == '+' ? 2 : 1);
  const std::size_t end = std::min(text.find_first_not_of("0123456789", first), text.size());
  return end > first ? end : digits;
}

Token take_token(std::string_view& rest) {
  const auto take = [&](Token::Type type, std::size_t length, std::string_view text) {
    rest.remove_prefix(length);
    return Token{type, std::string(text)};
  };
  if (const auto* other = other_spelling(rest); other != other_spellings.end())
    return take(Token::Type::sign, other->first.size(), other->second);
  if (is_digit(rest[0]) || rest[0] == '.')
    return take(Token::Type::number, number_length(rest), rest.substr(0, number_length(rest)));
  if (starts_with_letter(rest))
    return take(Token::Type::name, name_length(rest), rest.substr(0, name_length(rest)));
  // Square brackets hold a name that has spaces or signs in it.
  if (const std::size_t close = rest.find(']'); rest[0] == '[' && close != rest.npos && close > 1)
    return take(Token::Type::name, close + 1, rest.substr(1, close - 1));
  return take(Token::Type::sign, 1, rest.substr(0, 1));
}

}  // namespace

std::vector<Token> tokens_of(std::string_view formula) {
  std::vector<Token> tokens;
  for (std::string_view rest = formula; !rest.empty();) {
    const std::size_t at = formula.size() - rest.size();
    Token token = take_token(rest);
    token.at = at;
    if (!token.is(" ") && !token.is("\t")) tokens.push_back(std::move(token));
  }
  tokens.push_back({Token::Type::end, "", formula.size()});
  return tokens;
}

Message at_column(std::string_view formula, std::size_t at, const Message& problem) {
  constexpr std::size_t around = 20;
  std::string_view before = formula.substr(0, at);
  const std::size_t column = characters(before) + 1;
  for (std::size_t left = column - 1; left > around; --left) take_character(before);
  const std::string excerpt = (before.size() < at ? "…" : "") + std::string(before) + "▸" +
                              shortened(formula.substr(at), around);
  return message("formula.at", column, replaced(excerpt, "\n", " "), problem);
}

}  // namespace perceptrace
