#include "tell/neuron_narrator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "message/text.hpp"

namespace perceptrace {
namespace {

/// A remark teaches the first few times. After that it is noise.
constexpr int repeats_of_a_remark = 2;

/// Of many parameters, only the first few and the last get a line.
constexpr std::size_t leading_parameters = 4;
bool is_left_out(std::size_t parameter, std::size_t count) {
  return count > Voice::many + 1 && parameter >= leading_parameters && parameter + 1 < count;
}

/// Whether z is so near 0, beside the terms that it came from, that rounding chose its sign.
bool is_rounding_error(const NeuronStep& step) {
  Decimal size = abs(step.line.bias);
  for (const Decimal& term : step.terms) size += abs(term);
  return step.z.sign() != 0 && abs(step.z) * Decimal::power_of_ten(13) < std::max(size, step.rate);
}

}  // namespace

NeuronNarrator::NeuronNarrator(const Voice& voice, const Model& model, Pace pace, bool& told_why)
    : voice_(voice),
      model_(model),
      learner_(model.as<Perceptron>()),
      pace_(pace),
      at_zero_(at_zero_of(model)),
      told_why_(told_why) {
  const Language& say = voice.say;
  words_ = {say("label.forward"),
            say("label.error"),
            say("label.update"),
            model.wording == Wording::threshold ? say("term.sum") : "z",
            say("step.so", voice.lesson.labels.fire),
            say("step.so", voice.lesson.labels.rest),
            say("step.right"),
            say("step.wrong_again"),
            say("step.fired"),
            say("step.rested"),
            say("step.tie_fires"),
            say("step.tie_rests"),
            say("step.right_no_change"),
            say("label.save"),
            voice.inputs()};
  if (learner_ != nullptr && learner_->rule.learn_bias)
    words_.parameters.push_back(voice.offset_name(model.wording));
  std::size_t widest = 0;
  for (std::string& name : words_.parameters)
    widest = std::max(widest, width(name = shortened(name, 26)));
  for (std::string& name : words_.parameters) name = padded(name, widest + 2);
}

void NeuronNarrator::tell(const Step& event, Notes& notes) {
  const Visit& at = event.at;
  const auto& step = std::get<NeuronStep>(event.work);
  if (first_epoch_ == 0) first_epoch_ = at.epoch;
  last_epoch_ = at.epoch;
  const bool learns_now = learner_ != nullptr && step.error != 0;
  const bool in_full = pace_ == Pace::stepping || at.epoch == first_epoch_ || learns_now;
  forward(step, in_full, notes.add(words_.forward));
  if (in_full) error(step, notes.add(words_.error));
  if (!learns_now) return;

  update(at, step, notes);
  if (!learner_->batch && !std::exchange(told_why_, true)) why(step, notes);
  if (step.pocketed)
    notes.add(voice_.say("label.pocket")).text = voice_.say("step.pocketed", *step.pocketed);
}

void NeuronNarrator::forward(const NeuronStep& step, bool in_full, Note& note) const {
  const Language& say = voice_.say;
  const bool threshold = model_.wording == Wording::threshold;
  const bool tie = step.z.sign() == 0;
  const bool above = tie ? at_zero_ == AtZero::fire : step.z.sign() > 0;
  const bool undecided = tie && at_zero_ == AtZero::mistake;

  std::string& text = note.text.append(words_.sum).append(" = ");
  append_products(text, step.line.weights, step.x);
  if (!threshold) append_operand(text += " + ", step.line.bias);
  append_shown(text += " = ", threshold ? step.sum : step.z);
  if (threshold || !undecided) {
    (text += ' ') += undecided ? "="
                     : above   ? firing_relation(at_zero_)
                               : resting_relation(at_zero_);
    text += threshold ? " " + say("step.threshold", -step.line.bias) : " 0";
  }
  if (step.vetoed && above) text += say("step.but_vetoed");
  text += step.y == voice_.lesson.labels.fire ? words_.so_fires : words_.so_rests;

  const bool rounding =
      learner_ != nullptr && learner_->arithmetic == Arithmetic::doubles && is_rounding_error(step);
  if (!in_full) {
    note.tone = step.error == 0 ? Tone::right : Tone::wrong;
    note.remark = step.error == 0 ? words_.right : words_.wrong_again;
    if (tie && step.error == 0) note.remark = say("step.right_by_tie");
    if (rounding) note.remark = say("step.right_by_rounding");
  } else if (step.vetoed && above) {
    Cells active;
    for (const std::size_t i : model_.as<McCullochPitts>()->veto) {
      if (step.x[i].sign() != 0) active.push_back(voice_.inputs()[i]);
    }
    note.remark = say("step.veto", listed(active));
  } else if (tie) {
    note.remark = above ? words_.tie_fires : words_.tie_rests;
    if (undecided) note.remark = say("step.tie_mistake");
  } else if (rounding) {
    note.remark = say("step.rounding", fmt::format("{}", step.z.to_double()));
  }
}

void NeuronNarrator::error(const NeuronStep& step, Note& note) const {
  append_shown(note.text, step.target);
  append_operand(note.text += " − ", step.y);
  append_shown(note.text += " = ", step.error);
  note.tone = step.error == 0 ? Tone::right : Tone::wrong;
  if (step.error == 0) {
    note.remark = learner_ != nullptr ? words_.no_change : words_.right;
  } else if (learner_ == nullptr) {
    note.remark = voice_.say("step.fixed_wrong");
  } else if (step.z.sign() == 0 && at_zero_ == AtZero::mistake) {
    note.remark = voice_.say("step.undecided");
  } else {
    note.remark = step.error < 0 ? words_.fired : words_.rested;
  }
}

bool NeuronNarrator::is_threshold(std::size_t parameter) const {
  return parameter == voice_.inputs().size() && model_.wording == Wording::threshold;
}

template <class Fill>
void NeuronNarrator::for_each_parameter(std::string_view label, std::size_t count, Notes& notes,
                                        const Fill& fill) const {
  for (std::size_t i = 0; i < count; ++i) {
    if (!is_left_out(i, count)) {
      Note& note = notes.add(i == 0 ? label : "");
      note.text = words_.parameters[i];
      fill(i, note);
    } else if (i == leading_parameters) {
      notes.add().text = voice_.say("step.more_weights", count - leading_parameters - 1);
    }
  }
}

void NeuronNarrator::update(const Visit& at, const NeuronStep& step, Notes& notes) {
  std::string push;
  append_shown(push, step.rate);
  append_operand(push += "×", push_of(step.error, learner_->rule));
  const auto formula = [&](std::size_t i, std::string& text) {
    const bool flip = is_threshold(i);
    if (learner_->batch) {
      text += flip ? "−" : "";
    } else if (flip) {
      append_shown(text, -step.updates[i].before);
      text += " − ";
    } else {
      append_shown(text, step.updates[i].before);
      text += " + ";
    }
    text += push;
    if (i < step.x.size()) append_operand(text += "×", step.x[i]);
  };

  // The formulas are written first, so that their equals signs can line up.
  const std::size_t count = step.corrections.size();
  formulas_.resize(count);
  std::size_t widest = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (is_left_out(i, count)) continue;
    auto& [text, used] = formulas_[i];
    text.clear();
    formula(i, text);
    widest = std::max(widest, used = characters(text));
  }
  for_each_parameter(
      learner_->batch ? words_.save : words_.update, count, notes, [&](std::size_t i, Note& note) {
        const Decimal& value = learner_->batch ? step.corrections[i] : step.updates[i].after;
        note.text.append(formulas_[i].first).append(widest - formulas_[i].second, ' ');
        note.text += " = ";
        is_threshold(i) ? append_shown(note.text, -value) : append_shown(note.text, value);
        if (has_remarks_left()) note.remark = update_remark(step, i);
      });
  if (!has_remarks_left()) return;
  last_corrections_ = step.corrections;
  last_corrected_row_ = at.row;
}

bool NeuronNarrator::has_remarks_left() const {
  return pace_ == Pace::stepping || std::min(zero_remarks_, undo_remarks_) < repeats_of_a_remark;
}

std::string NeuronNarrator::update_remark(const NeuronStep& step, std::size_t parameter) {
  const auto still_fresh = [&](int& count) {
    return pace_ == Pace::stepping || (count < repeats_of_a_remark && ++count > 0);
  };
  if (parameter >= step.x.size()) return "";
  if (step.x[parameter].sign() == 0) {
    return still_fresh(zero_remarks_) ? voice_.say("step.zero_input") : "";
  }
  const bool may_undo =
      !learner_->batch && !last_corrections_.empty() && undo_remarks_ < repeats_of_a_remark;
  if (may_undo && last_corrections_[parameter] == -step.corrections[parameter] &&
      still_fresh(undo_remarks_)) {
    return voice_.say("step.undoes", voice_.lesson.data.number_of(last_corrected_row_));
  }
  return "";
}

/// The reason that the rule works: on this row, z moves by rate·error·(‖x‖² + 1).
void NeuronNarrator::why(const NeuronStep& step, Notes& notes) const {
  const Language& say = voice_.say;
  const Rule& rule = learner_->rule;
  const int push = push_of(step.error, rule);
  const Decimal move = step.rate * push * (dot(step.x, step.x) + (rule.learn_bias ? 1 : 0));
  if (move.sign() == 0) {
    notes.add(say("label.why")).text = say("step.cannot_move", voice_.offset_name(model_.wording));
    return;
  }
  std::string squares;
  append_list(squares, step.x.size(), " + ",
              [&](std::size_t i) { squares += operand(step.x[i]) + "²"; });
  const std::string plus_one = rule.learn_bias ? " + 1" : "";
  const std::string quantity =
      model_.wording == Wording::threshold ? say("step.sum_less_threshold") : "z";
  const Decimal after = step.z + move;
  const bool right_now =
      step_function(after.sign(), at_zero_, rule.labels, step.target) == step.target;

  notes.add(say("label.why")).text = say(
      "step.why", quantity, say(rule.update == Update::error ? "term.error" : "term.error_sign"),
      rule.learn_bias ? "(‖x‖² + 1)" : "‖x‖²",
      shown(step.rate) + "×" + operand(push) + "×(" + squares + plus_one + ") = " + shown(move));
  notes.add().text = say(right_now ? "step.why_enough" : "step.why_not_yet", step.z, after,
                         say(push > 0 ? "step.towards_firing" : "step.towards_resting"));
  notes.add().text = say("step.why_always");
}

void NeuronNarrator::batch_update(const EpochEnd& end, Notes& notes) const {
  for_each_parameter(words_.update, end.updates.size(), notes, [&](std::size_t i, Note& note) {
    const int sign = is_threshold(i) ? -1 : 1;
    const auto& [before, delta, after] = end.updates[i];
    note.text += shown(before * sign) + " + " + operand(delta * sign) + " = " + shown(after * sign);
  });
}

void NeuronNarrator::tell(const EpochEnd& end, Notes& notes) {
  const Language& say = voice_.say;
  const std::size_t rows = voice_.lesson.data.rows();
  if (learner_ == nullptr) {
    if (end.epoch == 1 || pace_ == Pace::stepping)
      notes.add().text = say("epoch.fixed", end.wrong, rows);
    return;
  }
  if (last_epoch_ == end.epoch) batch_update(end, notes);
  const std::string made =
      end.since != end.epoch
          ? say("epoch.since", end.mistakes_since, end.since, end.epoch, end.mistakes)
      : learner_->batch || !learner_->rule.learn_bias ? say("epoch.mistakes", end.mistakes)
                                                      : say("epoch.updates", end.mistakes);
  const std::string now = voice_.parameters(std::get<Line>(end.parameters), model_.wording);
  std::string& text = notes.add(notes.empty() ? "" : say("label.result")).text;
  if (end.mistakes_since == 0) {
    say.append(text, "epoch.clean", now);
  } else {
    say.append(text, "epoch.learner", made, now, end.wrong, rows);
  }
  if (end.pocketed) notes.add(say("label.pocket")).text = say("step.pocketed", *end.pocketed);
  if (end.next_rate && end.mistakes > 0) {
    notes.add(say("label.decay")).text =
        say("epoch.decay", *end.rate, learner_->decay->factor, *end.next_rate);
  }
}

}  // namespace perceptrace
