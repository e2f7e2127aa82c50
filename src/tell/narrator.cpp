#include "tell/narrator.hpp"

namespace perceptrace {

Cells heading_of(const Voice& voice, const Visit& at) {
  const Dataset& data = voice.lesson.data;
  if (voice.outputs().empty())
    return {voice.say("step.point", data.number_of(at.row)), voice.named(data.x.row(at.row))};
  std::string targets;
  append_list(targets, voice.outputs().size(), voice.comma, [&](std::size_t i) {
    targets += voice.outputs()[i] + " = " + voice.target(data.targets.at(at.row, i));
  });
  return {voice.name_of({at.epoch, at.row}), voice.named(data.x.row(at.row)),
          voice.say("step.should_give", targets)};
}

Narrator::Narrator(const Voice& voice, Audience audience)
    : voice_(voice), heading_(voice.say.wording("step.heading")), audience_(audience) {
  for (const Model& model : voice.lesson.models) tellers_.emplace_back(voice, model, audience_);
  constexpr std::size_t kept_rows = 10'000;
  row_texts_.resize(std::min(voice.lesson.data.rows(), kept_rows));
}

void Narrator::heading(const Visit& at, std::string& text) {
  const bool is_kept = at.row < row_texts_.size();
  if (is_kept && !row_texts_[at.row].empty()) {
    Language::append(text, heading_, at.epoch, voice_.lesson.data.number_of(at.row));
    text += row_texts_[at.row];
    return;
  }
  Cells parts = heading_of(voice_, at);
  text += std::exchange(parts[0], "");
  const std::string rest = joined(parts, heading_gap);
  text += rest;
  if (is_kept) row_texts_[at.row] = rest;
}

const Notes& Narrator::notes(const Step& step) {
  notes_.clear();
  tellers_[step.at.model].tell(step, notes_);
  return notes_;
}

const Notes& Narrator::notes(const EpochEnd& end) {
  notes_.clear();
  const std::size_t result_line = tellers_[end.model].tell(end, notes_);
  if (notes_.empty()) return notes_;
  const Language& say = voice_.say;
  const Model& model = voice_.lesson.models[end.model];
  if (end.trial) {
    std::string& text = notes_[result_line].text;
    text = voice_.lesson.data.labelled
               ? say("epoch.test", text, end.trial->held_out.wrong_rows.size(),
                     voice_.lesson.test->rows())
               : say("epoch.test_error", text, voice_.rounded(end.trial->held_out.error));
  }
  if (end.mean) {
    const Mean& mean = *end.mean;
    notes_.add(say("label.mean")).text =
        say("epoch.mean", mean.steps, voice_.parameters(model, mean.sums),
            voice_.parameters(model, mean.written()));
  }
  return notes_;
}

}  // namespace perceptrace
