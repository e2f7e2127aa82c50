#include "tell/quiz.hpp"

#include "message/text.hpp"

namespace perceptrace {

std::string quiz_question(const Voice& voice, std::size_t model) {
  const bool smooth = voice.lesson.models[model].as<Network>() != nullptr;
  return voice.say(!voice.lesson.data.labelled ? "quiz.ask_number"
                   : smooth                    ? "quiz.ask_nearer"
                                               : "quiz.ask_y",
                   voice.model(model));
}

Notes quiz_notes(const Voice& voice, const Step& step) {
  Notes notes;
  std::string& text = notes.add(voice.say("label.forward")).text;
  const auto* work = std::get_if<NeuronStep>(&step.work);
  if (work == nullptr) {
    text = "y = ?";
    return notes;
  }
  const bool threshold = voice.lesson.models[step.at.model].wording == Wording::threshold;
  text = (threshold ? voice.say("term.sum") : "z") + " = ";
  append_products(text, work->line.weights, work->x);
  text += threshold ? " = ?   " + voice.say("step.threshold", -work->line.bias)
                    : " + " + operand(work->line.bias) + " = ?";
  return notes;
}

std::optional<int> quiz_answer(const Step& step, const Lesson& lesson) {
  if (!lesson.data.labelled) return std::nullopt;
  return std::visit(Match{[](const NeuronStep& work) { return work.y; },
                          [](const CircuitStep& work) { return work.layers.back().a[0].sign(); },
                          [&](const NetworkStep& work) {
                            return nearer_label(work.passes.back().a[0], lesson.labels);
                          }},
                    step.work);
}

std::string explain_answer(const Voice& voice, const Step& step) {
  const auto* work = std::get_if<NeuronStep>(&step.work);
  if (work == nullptr)
    return voice.say("quiz.follow_layers", quiz_answer(step, voice.lesson).value_or(0));
  if (work->vetoed) return voice.say("quiz.vetoed", work->y);
  const bool threshold = voice.lesson.models[step.at.model].wording == Wording::threshold;
  const std::string value =
      threshold ? voice.say("term.sum") + " = " + shown(work->sum) : "z = " + shown(work->z);
  const std::string level = threshold ? voice.say("step.threshold", -work->line.bias) : "0";
  return voice.say(work->z > 0   ? "quiz.above"
                   : work->z < 0 ? "quiz.below"
                                 : "quiz.tie",
                   value, level, work->y);
}

std::optional<std::string> explain_weights(const Voice& voice, const Step& step,
                                           const std::vector<Decimal>& given) {
  const Model& model = voice.lesson.models[step.at.model];
  const Perceptron& learner = *model.as<Perceptron>();
  const auto& work = std::get<NeuronStep>(step.work);
  const Line after = changed(work.line, work.updates);
  for (std::size_t i = 0; i < given.size(); ++i) {
    const bool is_offset = i == work.x.size();
    const Decimal was = is_offset ? offset(work.line, model.wording) : work.line.weights[i];
    const Decimal right = is_offset ? offset(after, model.wording) : after.weights[i];
    const Decimal noise = learner.arithmetic == Arithmetic::doubles ? Decimal::power_of_ten(-9) : 0;
    if (abs(given[i] - right) <= noise) continue;
    const char* reason = work.error == 0   ? "quiz.no_error"
                         : learner.batch   ? "quiz.batch"
                         : right == was    ? (is_offset ? "quiz.held" : "quiz.zero_input")
                         : given[i] == was ? "quiz.must_move"
                         : (given[i] > was) != (right > was) ? "quiz.wrong_way"
                                                             : "quiz.wrong_size";
    const std::string name = is_offset ? voice.offset_name(model.wording) : voice.inputs()[i];
    return voice.say("term.sentences", voice.say("quiz.weight_is", name, right, given[i]),
                     voice.say(reason));
  }
  return std::nullopt;
}

}  // namespace perceptrace
