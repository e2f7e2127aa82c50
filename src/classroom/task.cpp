#include "classroom/task.hpp"

#include <cctype>

#include "figure/diagram.hpp"
#include "marking/feedback.hpp"
#include "tell/conventions.hpp"
#include "tell/layer_tables.hpp"
#include "tell/story.hpp"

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

std::string word_for(const std::string& name, const Language& say) {
  return name == "z" || name == "y" ? name : say(name == "w" ? "term.weight" : "term." + name);
}

/// By way of marks, so that one symbol is never taken for the word of another.
std::string in_symbols(std::string text, const Question& question, const Language& say) {
  char mark = 0;
  for (const auto& [name, symbol] : question.symbols)
    text = with_symbol(text, word_for(name, say), {'\x1f', ++mark}, name != "z" && name != "y");
  mark = 0;
  for (const auto& [name, symbol] : question.symbols)
    text = replaced(text, std::string{'\x1f', ++mark}, symbol);
  return text;
}

Document rules_of(const Exercise& exercise, const Voice& voice) {
  Document document = rules(voice, View());
  std::vector<Definitions::Line>& lines = std::get<Definitions>(document[0]).entries[0].lines;
  if (exercise.question.ask == Ask::design) {
    std::erase_if(lines,
                  [&](const auto& line) { return line.label != voice.say("label.forward"); });
    document.resize(1);
  }
  // A graph's line on the forward pass speaks of how a run rounds, and a sheet has its own.
  if (!exercise.examined().has_weights()) lines.erase(lines.begin() + 1);
  for (Definitions::Line& line : lines)
    line.text = in_symbols(line.text, exercise.question, voice.say);
  return document;
}

/// What the headings mean, and what to write under them.
Words instructions(const Exercise& exercise, const Voice& voice) {
  const Language& say = voice.say;
  const Model& model = exercise.examined();
  const Question& question = exercise.question;
  if (!model.has_weights())
    return {say("worksheet.graph_names", printable(exercise.boxes.back().name))};
  const std::string first = printable(exercise.heading(exercise.boxes[exercise.first_parameter]));
  const std::string unit = model.has_layers() ? voice.unit(model, {}) : "";
  Words items = {say(model.weighs_rows    ? "worksheet.alphas"
                     : model.has_layers() ? "worksheet.unit_inputs"
                                          : "worksheet.inputs",
                     voice.inputs_key(), first, unit)};
  if (question.ask != Ask::table) {
    items.push_back(say(question.ask == Ask::updates ? "worksheet.fill_updates"
                        : question.ask == Ask::final ? "worksheet.fill_final"
                                                     : "worksheet.fill_design",
                        voice.inputs().size() + 2));
  } else if (exercise.is_long()) {
    items.insert(items.end(),
                 {say("worksheet.fill_network"),
                  in_symbols(say("worksheet.network_names", unit, first), question, say)});
  } else {
    Words working = exercise.asked_headings();
    working.resize(working.size() - exercise.start.size());
    items.push_back(working.empty() ? say("worksheet.fill_weights")
                                    : say("worksheet.fill", printable(listed(working))));
    if (model.in_batches) items.push_back(say("worksheet.batch"));
  }
  if (model.wording == Wording::threshold && !model.has_layers())
    items.push_back(
        in_symbols(say("worksheet.threshold", printable(exercise.heading(exercise.boxes.back()))),
                   question, say));
  return items;
}

}  // namespace

Document task(const Exercise& exercise, const Language& say) {
  const Voice voice(exercise.lesson, say);
  const Model& model = exercise.examined();
  Document document = data_summary(voice);
  append(document, rules_of(exercise, voice));
  append(document, layer_weights(voice, exercise.model, model.start, "network.first_weights"));
  if (exercise.is_long())
    document.emplace_back(
        Figure{diagram(voice, exercise.model, model.start,
                       model.has_weights() ? nullptr : exercise.steps.data(), false)});

  Bullets steps{instructions(exercise, voice)};
  Words symbols;
  for (const auto& [name, symbol] : exercise.question.symbols) {
    if (name != "z" && name != "y")
      symbols.push_back(say("worksheet.symbol", symbol, word_for(name, say)));
  }
  if (!symbols.empty())
    steps.items.push_back(say("worksheet.symbols", joined(symbols, say("graph.remarks"))));
  if (exercise.question.ask != Ask::design)
    steps.items.push_back(exercise.is_exact ? say("worksheet.exact")
                                            : say("worksheet.rounded", sheet_places));
  document.emplace_back(steps);
  return document;
}

std::string marks_sentence(const Exercise& exercise, const Language& say) {
  const Scheme scheme(exercise);
  if (exercise.question.ask >= Ask::final) return say("worksheet.marks_plain", scheme.out_of);
  Words skills;
  for (const auto& [skill, share] : scheme.shares)
    skills.push_back(skill_name(skill, say) + " " + shown(scheme.marks_for(share)));
  return say("worksheet.marks", scheme.out_of, joined(skills, say("graph.remarks")));
}

}  // namespace perceptrace
