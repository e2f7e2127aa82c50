#include "tell/teller.hpp"

namespace perceptrace {

Teller::Teller(const Voice& voice, const Model& model, Audience& audience)
    : voice_(voice),
      model_(model),
      audience_(audience),
      commentator_(commentator_of(voice, model, audience)),
      filler_(voice, model) {
  const Language& say = voice.say;
  const bool layered = model.has_layers();
  words_.so_fires = say(layered ? "network.fires" : "step.so", model.labels.fire);
  words_.so_rests = say(layered ? "network.rests" : "step.so", model.labels.rest);
  words_.above = " " + std::string(firing_relation(model.at_zero)) + " ";
  words_.below = " " + std::string(resting_relation(model.at_zero)) + " ";
  words_.above_zero = words_.above + "0";
  words_.below_zero = words_.below + "0";
  words_.right = say("step.right");
  words_.wrong = say(model.learns ? "step.wrong" : "step.fixed_wrong");
  words_.wrong_again = say("step.wrong_again");
  words_.tie = say(model.at_zero == AtZero::fire   ? "step.tie_fires"
                   : model.at_zero == AtZero::rest ? "step.tie_rests"
                                                   : "step.tie_mistake");
}

void Teller::tell(const Step& step, Notes& notes) {
  const bool is_first = first_epoch_ == 0;
  if (is_first) {
    first_epoch_ = step.at.epoch;
    scripts_ = scripts_of(voice_, model_);
  }
  last_epoch_ = step.at.epoch;
  const bool is_stepping = audience_.pace == Pace::stepping;
  if (!is_stepping && step.at.epoch != first_epoch_ && !step.updated && !model_.is_smooth)
    return tell_in_brief(step, notes);

  std::string_view last_label;
  const std::vector<Passage>& passages = step.working.method().passages;
  for (std::size_t index = 0; index < passages.size(); ++index) {
    const Passage& passage = passages[index];
    const bool is_due = passage.due == Due::always ||
                        (passage.due == Due::on_update ? step.updated : step.ends_batch);
    const bool is_idle =
        passage.only_if != no_slot && step.working.values.sign(passage.only_if) == 0;
    if (!is_due || is_idle || passage.lines.empty()) continue;
    const bool goes_on = std::exchange(last_label, passage.label.key) == passage.label.key &&
                         passage.of == Passage::Of::parameters;
    tell_passage(index, {step.working, &step, is_first || is_stepping, goes_on}, notes);
    const bool has_overflowed =
        passage.phase == Phase::compare && !step.working.values.is_finite(passage.lines[0]);
    if (has_overflowed) return;
  }
  commentator_->conclude(step, notes);
}

std::size_t Teller::tell(const EpochEnd& end, Notes& notes) {
  if (end.batch && last_epoch_ == end.epoch) {
    const std::vector<Passage>& passages = end.batch->method().passages;
    for (std::size_t index = 0; index < passages.size(); ++index) {
      if (passages[index].due == Due::at_batch_end) tell_passage(index, {*end.batch}, notes);
    }
  }
  const std::size_t result_line = notes.size();
  commentator_->sum_up(end, notes);
  return result_line;
}

/// One line: a single neuron's forward pass, or what each layer makes of the row.
void Teller::tell_in_brief(const Step& step, Notes& notes) {
  const Working& working = step.working;
  if (model_.has_layers()) {
    std::string& text = notes.add(voice_.say("label.forward")).text;
    text = tuple(voice_.lesson.data.x.row(step.at.row));
    for (const std::vector<Slot>& layer : working.method().outputs) {
      std::vector<Decimal> outputs;
      for (const Slot output : layer) outputs.push_back(working.values.exact(output));
      text += " → " + tuple(outputs);
    }
    if (const Slot winner = working.method().winner; winner != no_slot)
      text += " → " + voice_.class_name(static_cast<std::size_t>(working.values.real(winner)));
  } else {
    tell_passage(0, {working}, notes);
  }
  Note& note = notes.last();
  note.tone = step.mistake ? Tone::wrong : Tone::right;
  note.remark = step.mistake      ? words_.wrong_again
                : is_tie(working) ? voice_.say("step.right_by_tie")
                                  : words_.right;
  commentator_->remark_in_brief(step, note);
}

void Teller::tell_passage(std::size_t index, const Matter& matter, Notes& notes) {
  const Working& working = matter.working;
  const Passage& passage = working.method().passages[index];
  const Script& script = scripts_[index];
  std::string_view label = matter.goes_on ? std::string_view() : script.label;
  if (matter.explains && !passage.explanation.empty())
    notes.add(std::exchange(label, "")).text = voice_.say(passage.explanation);
  if (passage.of == Passage::Of::outputs && matter.step != nullptr) {
    Note& note = notes.add(label);
    tell_outputs(script, working, note);
    judge(*matter.step, note);
    return commentator_->remark(*matter.step, passage, passage.lines[0], note);
  }

  const std::size_t widest = passage.lines_up ? write_formulas(script, working) : 0;
  for (std::size_t i = 0; i < script.lines.size(); ++i) {
    const Script::Line& line = script.lines[i];
    Note& note = notes.add(std::exchange(label, ""), line.subject, script.subject_width);
    if (passage.lines_up) {
      note.text.swap(formulas_[i].text);
      if (formulas_[i].width < widest) note.text.append(widest - formulas_[i].width, ' ');
    }
    filler_.append(passage.lines_up ? line.value : line.pattern, working, note.text);
    for (const Script::Sequel& sequel : line.sequels) tell_sequel(sequel, script, working, notes);
    if (matter.step != nullptr) {
      if (passage.phase == Phase::forward && is_tie(working)) notes.last().remark = words_.tie;
      commentator_->remark(*matter.step, passage, line.slot, notes.last());
    }
    if (i + 1 == script.gap) notes.add().text = script.gap_text;
  }
}

std::size_t Teller::write_formulas(const Script& script, const Working& working) {
  formulas_.resize(script.lines.size());
  std::size_t widest = 0;
  for (std::size_t i = 0; i < formulas_.size(); ++i) {
    auto& [text, width] = formulas_[i];
    text.clear();
    filler_.append(script.lines[i].pattern, working, text);
    width = characters(text);
    widest = std::max(widest, width);
  }
  return widest;
}

void Teller::tell_outputs(const Script& script, const Working& working, Note& note) {
  append_list(note.text, script.lines.size(), ", ",
              [&](std::size_t i) { filler_.append(script.lines[i].pattern, working, note.text); });
}

void Teller::tell_sequel(const Script::Sequel& sequel, const Script& script, const Working& working,
                         Notes& notes) {
  if (sequel.told == Told::decision) return tell_decision(sequel.slot, working, notes.last());
  filler_.append(sequel.pattern, working,
                 sequel.told == Told::aside ? notes.last().remark
                                            : notes.add("", "", script.subject_width).text);
}

/// " ≥ 0, so y = 1"
void Teller::tell_decision(Slot answer, const Working& working, Note& note) const {
  const Decision& decision = *working.method().decision_of(answer);
  const Numbers& values = working.values;
  const int side = values.sign(decision.z);
  if (model_.at_zero == AtZero::undecided) return tell_band(decision, answer, working, note);
  const bool is_above = side == 0 ? model_.at_zero == AtZero::fire : side > 0;
  const bool is_undecided = side == 0 && model_.at_zero == AtZero::mistake;
  if (decision.threshold != no_slot) {
    note.text += is_undecided ? " = " : is_above ? words_.above : words_.below;
    voice_.say.append(note.text, "step.threshold", values.exact(decision.threshold));
  } else if (!is_undecided) {
    note.text += is_above ? words_.above_zero : words_.below_zero;
  }
  const bool fires = values.sign(answer) > 0;
  if (is_above && !fires) note.text += voice_.say("step.but_vetoed");
  note.text += fires ? words_.so_fires : words_.so_rests;
}

/// The same for a neuron that may be undecided.
void Teller::tell_band(const Decision& decision, Slot answer, const Working& working,
                       Note& note) const {
  const Language& say = voice_.say;
  const Decimal band = model_.margin.value_or(0);
  const Decimal level =
      decision.threshold != no_slot ? working.values.exact(decision.threshold) : 0;
  const int y = working.values.sign(answer);
  if (y != 0) {
    note.text += (y > 0 ? " > " : " < ") + shown(level + band * y) + say("step.so", y);
  } else {
    note.text += band == 0 ? say("step.no_side", level) : say("step.in_band", band, level);
  }
}

void Teller::judge(const Step& step, Note& note) const {
  note.tone = step.mistake ? Tone::wrong : Tone::right;
  note.remark = step.mistake ? words_.wrong : words_.right;
}

/// Only a single neuron's ties are remarked on.
bool Teller::is_tie(const Working& working) const {
  return !model_.has_layers() && model_.has_weights() && model_.at_zero != AtZero::undecided &&
         working.values.sign(working.method().decisions[0].second.z) == 0;
}

}  // namespace perceptrace
