#include "exercise/symbols.hpp"

#include <cctype>

namespace perceptrace {
namespace {

bool is_letter(char byte) { return std::isalnum(static_cast<unsigned char>(byte)) != 0; }

/// Swaps a word for a symbol wherever it stands whole or, if `in_formulas`, beside an operator.
std::string with_symbol(std::string text, const std::string& word, const std::string& symbol,
                        bool in_formulas) {
  for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
    const std::string_view before = std::string_view(text).substr(0, at);
    const std::string_view after = std::string_view(text).substr(at + word.size());
    if ((!before.empty() && is_letter(before.back())) || (!after.empty() && is_letter(after[0])))
      continue;
    bool is_operand = false;
    for (const std::string_view sign : {"×", " + ", " − ", " = "})
      is_operand |= before.ends_with(sign) || after.starts_with(sign);
    if (in_formulas && !is_operand) continue;
    text.replace(at, word.size(), symbol);
    at += symbol.size() - 1;
  }
  return text;
}

}  // namespace

std::string word_for(const std::string& name, const Language& say) {
  return name == "z" || name == "y" ? name : say(name == "w" ? "term.weight" : "term." + name);
}

/// By way of marks, so that one symbol is never taken for the word of another.
std::string in_symbols(std::string text, const Question& question, const Language& say) {
  char mark = 0;
  for (const auto& [name, symbol] : question.symbols) {
    text = with_symbol(text, word_for(name, say), {'\x1f', ++mark}, name != "z" && name != "y");
    if (name == "w") text = with_symbol(text, name, {'\x1f', mark}, false);
  }
  mark = 0;
  for (const auto& [name, symbol] : question.symbols)
    text = replaced(text, std::string{'\x1f', ++mark}, symbol);
  return text;
}

}  // namespace perceptrace
