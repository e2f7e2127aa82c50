#include "tell/narrator.hpp"

namespace perceptrace {
namespace {

std::string row_text(const Voice& voice, std::size_t row) {
  const Dataset& data = voice.lesson.data;
  std::string targets;
  append_list(targets, voice.outputs().size(), ", ", [&](std::size_t i) {
    targets += voice.outputs()[i] + " = " + voice.target(data.targets.at(row, i));
  });
  return "   " + voice.named(data.x.row(row)) + "   " + voice.say("step.should_give", targets);
}

}  // namespace

Narrator::Narrator(const Voice& voice, Pace pace) : voice_(voice) {
  for (const Model& model : voice.lesson.models) {
    if (model.has_layers()) tellers_.emplace_back(LayerNarrator(voice, model, pace));
    if (!model.has_layers()) tellers_.emplace_back(NeuronNarrator(voice, model, pace, told_why_));
  }
  constexpr std::size_t kept_rows = 10'000;
  row_texts_.resize(std::min(voice.lesson.data.rows(), kept_rows));
}

void Narrator::heading(const Step& step, std::string& text) const {
  const std::size_t row = step.at.row;
  voice_.say.append(text, "step.heading", step.at.epoch, voice_.lesson.data.number_of(row));
  if (row >= row_texts_.size()) {
    text += row_text(voice_, row);
    return;
  }
  if (row_texts_[row].empty()) row_texts_[row] = row_text(voice_, row);
  text += row_texts_[row];
}

const Notes& Narrator::notes(const Step& step) {
  notes_.clear();
  std::visit([&](auto& teller) { teller.tell(step, notes_); }, tellers_[step.at.model]);
  return notes_;
}

const Notes& Narrator::notes(const EpochEnd& end) {
  notes_.clear();
  std::visit([&](auto& teller) { teller.tell(end, notes_); }, tellers_[end.model]);
  return notes_;
}

}  // namespace perceptrace
