#include "classroom/task.hpp"

#include "classroom/form.hpp"
#include "exercise/symbols.hpp"
#include "figure/diagram.hpp"
#include "marking/feedback.hpp"
#include "tell/conventions.hpp"
#include "tell/layer_tables.hpp"
#include "tell/story.hpp"

namespace perceptrace {
namespace {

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
  if (!model.has_weights()) {
    Words items = {say("worksheet.graph_names", printable(exercise.boxes.back().name))};
    const Json& entry = exercise.lesson.document.find("models")->items[exercise.model];
    if (entry.find("formula")->text.find("sigmoid") != std::string::npos)
      items.push_back(say("worksheet.sigmoid"));
    return items;
  }
  const std::string first = printable(exercise.heading(exercise.boxes[exercise.first_parameter]));
  const std::string unit = model.has_layers() ? voice.unit(model, {}) : "";
  Words items = {say(model.weighs_rows    ? "worksheet.alphas"
                     : model.has_layers() ? "worksheet.unit_inputs"
                                          : "worksheet.inputs",
                     voice.inputs_key(), first, unit,
                     question.symbols.contains("bias") ? question.symbol_for("bias") : "b")};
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
    Words working;
    for (const std::string& heading : exercise.asked_headings())
      working.push_back(in_words(heading, say));
    working.resize(working.size() - exercise.start.size());
    items.push_back(working.empty() ? say("worksheet.fill_weights")
                                    : say("worksheet.fill", printable(say.list(working))));
    if (model.in_batches) items.push_back(say("worksheet.batch"));
  }
  if (model.at_zero == AtZero::mistake && question.ask == Ask::table && !model.has_layers())
    items.push_back(in_symbols(say("worksheet.tie_answer"), question, say));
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
  if (model.is_smooth && exercise.question.symbols.contains("y"))
    symbols.push_back(
        say("worksheet.symbol", exercise.question.symbol_for("y"), say("worksheet.output_a")));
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
