#include "exercise/question.hpp"

#include <algorithm>

#include "json/field.hpp"
#include "number/literal.hpp"

namespace perceptrace {
namespace {

Ask read_ask(const std::string& word) {
  const Words names(ask_names.begin(), ask_names.end());
  if (!has(names, word))
    throw Error("--ask", message("field.unknown_choice", shortened(word), suggestion(word, names)));
  return static_cast<Ask>(std::find(names.begin(), names.end(), word) - names.begin());
}

/// "rate=η,z=net". A well-known symbol needs no name: "η,θ,net".
void read_symbols(const std::string& text, Question& question) {
  const Words names = {"rate", "z", "y", "error", "target", "w", "bias", "threshold"};
  const std::map<std::string, std::string> well_known = {
      {"η", "rate"},   {"α", "rate"},   {"θ", "threshold"}, {"net", "z"},
      {"y_in", "z"},   {"ŷ", "y"},      {"o", "y"},         {"e", "error"},
      {"t", "target"}, {"d", "target"}, {"b", "bias"},      {"w0", "bias"}};
  for (const std::string& pair : split(replaced(text, "，", ","), ",")) {
    const Words sides = split(pair, "=");
    const std::string symbol(trimmed(sides.back()));
    std::string name(trimmed(sides[0]));
    if (sides.size() == 1 && well_known.contains(symbol)) name = well_known.at(symbol);
    if (name == "b" || name == "theta") name = name == "b" ? "bias" : "threshold";
    constexpr std::size_t longest = 12;
    if (sides.size() > 2 || symbol.empty() || width(symbol) > longest || !has(names, name))
      throw Error("--symbols", message("worksheet.symbol_form", shortened(pair), listed(names)));
    question.symbols[name] = printable(symbol);
  }
  Words taken = {"epoch", "row", "step"};
  for (const std::string& name : names) {
    if (has(taken, folded(question.symbol_for(name))))
      throw Error("--symbols", message("field.repeated_name", question.symbol_for(name)));
    taken.push_back(folded(question.symbol_for(name)));
  }
}

/// "forward=1,update=2". A skill that is left out keeps its weight.
void read_skills(const std::string& text, Question& question) {
  const Words names(skill_names.begin(), skill_names.end());
  for (const std::string& pair : split(text, ",")) {
    const Words sides = split(pair, "=");
    const auto named = std::find(names.begin(), names.end(), folded(trimmed(sides[0])));
    const Literal weight = read_literal(trimmed(sides.back()));
    if (sides.size() != 2 || named == names.end() || !weight || weight.value < 0 ||
        weight.value > 1'000'000)
      throw Error("--skills", message("grade.skill_form", shortened(pair), listed(names)));
    question.weights.at(static_cast<std::size_t>(named - names.begin())) = weight.value.to_double();
  }
}

Decimal read_out_of(const std::string& text) {
  const Literal most = read_literal(text);
  if (!most || most.value <= 0 || most.value > 1'000'000 || most.value.trimmed().places() > 2)
    throw Error("--out-of", message("grade.out_of_form", shortened(text)));
  return most.value.trimmed();
}

}  // namespace

Question read_question(const QuestionOptions& options) {
  Question question;
  if (options.contains("ask")) question.ask = read_ask(options.at("ask"));
  if (options.contains("symbols")) read_symbols(options.at("symbols"), question);
  if (options.contains("skills")) read_skills(options.at("skills"), question);
  if (options.contains("out-of")) question.out_of = read_out_of(options.at("out-of"));
  return question;
}

}  // namespace perceptrace
