#include "tell/quiz.hpp"

#include "tell/commentator.hpp"
#include "tell/formula.hpp"
#include "tell/script.hpp"

namespace perceptrace {
namespace {

/// A single neuron's z or sum, which it sets against a level.
struct Weighing {
  Weighing(const Voice& voice, const Working& working)
      : slot(working.method().passages[0].lines[0]),
        decision(working.method().decisions[0].second),
        name(name_of(*working.method().quantities[slot].symbol, voice.say)),
        level(has_threshold()
                  ? voice.say("step.threshold", working.values.exact(decision.threshold))
                  : "0") {}
  bool has_threshold() const { return decision.threshold != no_slot; }

  Slot slot;
  Decision decision;
  std::string name;
  std::string level;
};

/// Each class's score, as a sum to be worked out.
Notes quiz_scores(const Voice& voice, const Step& step) {
  const Model& model = voice.lesson.models[step.at.model];
  const Script script = scripts_of(voice, model)[0];
  Notes notes;
  for (const Script::Line& line : script.lines) {
    std::string& text =
        notes.add(notes.empty() ? script.label : "", line.subject, script.subject_width).text;
    PatternFiller(voice, model).append(formula_of(model.method(), line.slot), step.working, text);
    text += " = ?";
  }
  return notes;
}

}  // namespace

std::string quiz_question(const Voice& voice, std::size_t model) {
  return voice.say(!voice.lesson.data.labelled              ? "quiz.ask_number"
                   : voice.lesson.models[model].picks_class ? "quiz.ask_class"
                   : voice.lesson.models[model].is_smooth   ? "quiz.ask_nearer"
                                                            : "quiz.ask_y",
                   voice.model(model));
}

Notes quiz_notes(const Voice& voice, const Step& step) {
  const Model& model = voice.lesson.models[step.at.model];
  Notes notes;
  std::string& text = notes.add(voice.say("label.forward")).text;
  if (!model.has_weights()) {
    text = name_of(*model.method().quantities[model.method().outputs[0][0]].symbol, voice.say) +
           " = ?";
    return notes;
  }
  if (model.picks_class && model.shape.layers() == 1) return quiz_scores(voice, step);
  if (model.has_layers()) {
    text = "y = ?";
    return notes;
  }
  const Weighing weighing(voice, step.working);
  text = weighing.name + " = ";
  PatternFiller(voice, model).append(formula_of(model.method(), weighing.slot), step.working, text);
  text += weighing.has_threshold() ? " = ?   " + weighing.level : " = ?";
  return notes;
}

std::optional<int> quiz_answer(const Step& step, const Lesson& lesson) {
  if (!lesson.data.labelled) return std::nullopt;
  if (const Slot winner = step.working.method().winner; winner != no_slot)
    return lesson.data.target_for(static_cast<std::size_t>(step.working.values.real(winner)),
                                  lesson.labels);
  const Slot output = step.working.method().outputs.back()[0];
  return lesson.models[step.at.model].label_of(step.working.values.estimate(output));
}

std::string explain_answer(const Voice& voice, const Step& step) {
  const int y = quiz_answer(step, voice.lesson).value_or(0);
  const Model& model = voice.lesson.models[step.at.model];
  if (model.picks_class) return voice.say("quiz.highest", voice.target(y));
  if (model.at_zero == AtZero::undecided && y == 0) return voice.say("quiz.undecided");
  if (model.has_layers()) return voice.say("quiz.follow_layers", y);
  const Numbers& values = step.working.values;
  const Weighing weighing(voice, step.working);
  if (weighing.decision.veto != no_slot && values.sign(weighing.decision.veto) != 0)
    return voice.say("quiz.vetoed", y);
  const int side = values.sign(weighing.decision.z);
  return voice.say(side > 0   ? "quiz.above"
                   : side < 0 ? "quiz.below"
                              : "quiz.tie",
                   weighing.name + " = " + shown(values.exact(weighing.slot)), weighing.level, y);
}

Cells quiz_weights(const Voice& voice, const Model& model) {
  Cells names;
  if (model.has_layers() || model.shape.inputs() > Voice::many) return names;
  for (const Change& change : model.method().changes)
    names.push_back(voice.parameter(model, change.at));
  return names;
}

std::optional<std::string> explain_weights(const Voice& voice, const Step& step,
                                           const std::vector<Decimal>& given) {
  const Model& model = voice.lesson.models[step.at.model];
  const Parameters before = step.working.parameters_before();
  const Parameters after = step.parameters_after(model);
  const Decimal noise = after.is_exact() ? 0 : Decimal::power_of_ten(-9);
  for (std::size_t i = 0; i < given.size(); ++i) {
    const Change& change = model.method().changes[i];
    const Guess guess{change.at.is_bias, as_worded(before, change.parameter, change.at, model),
                      as_worded(after, change.parameter, change.at, model), given[i]};
    if (abs(guess.given - guess.right) <= noise) continue;
    const std::string fact =
        voice.say("quiz.weight_is", voice.parameter(model, change.at), guess.right, guess.given);
    Audience audience;
    const std::string_view reason = commentator_of(voice, model, audience)->reason(step, guess);
    return reason.empty() ? fact : voice.say("term.sentences", fact, voice.say(reason));
  }
  return std::nullopt;
}

std::vector<Reckoning> quiz_reckonings(const Voice& voice, const Step& step) {
  const Method& method = step.working.method();
  const Slot output = method.outputs.back()[0];
  const auto name = [&](Slot slot) { return name_of(*method.quantities[slot].symbol, voice.say); };
  if (!step.working.values.is_finite(output)) return {};
  const bool is_graph = !voice.lesson.models[step.at.model].has_weights();
  std::vector<Reckoning> all = {{voice.say("quiz.ask_value", voice.model(step.at.model)) + " " +
                                     (is_graph ? name(output) : "y") + " =",
                                 {output}}};
  Cells names;
  for (const Slot slot : method.input_gradients) names.push_back(name(slot));
  if (!names.empty() && names.size() <= Voice::many)
    all.push_back({voice.say("quiz.ask_gradients", voice.say.list(names, names.size())),
                   method.input_gradients});
  return all;
}

std::optional<std::string> explain_reckoning(const Voice& voice, const Step& step,
                                             const Reckoning& asked,
                                             const std::vector<Decimal>& given) {
  const Working& working = step.working;
  for (std::size_t i = 0; i < given.size(); ++i) {
    const Slot slot = asked.slots[i];
    const bool is_exact = working.values.is_exact() && !working.is_rounded(slot);
    const Decimal right = working.values.exact(slot);
    if (abs(given[i] - right) <= (is_exact ? 0 : Decimal::of_units(5, 3))) continue;
    return voice.say("quiz.number_is",
                     name_of(*working.method().quantities[slot].symbol, voice.say),
                     is_exact ? shown(right) : voice.rounded(right.to_double()), given[i]);
  }
  return std::nullopt;
}

}  // namespace perceptrace
