#include "tell/recording.hpp"

#include "trace/runner.hpp"

namespace perceptrace {
namespace {

/// Counts frames, and ends the run once there are too many.
class Counter final : public Sink {
 public:
  struct TooMany : std::exception {};
  explicit Counter(std::int64_t most) : left_(most) {}

  void step(const Step& step) override {
    if (step.at.epoch != last_.epoch || step.at.turn != last_.turn) count();
    last_ = step.at;
  }
  void epoch(const EpochEnd& end) override {
    if (std::exchange(last_.epoch, end.epoch) != end.epoch) count();
  }

 private:
  void count() {
    if (left_ == 0) throw TooMany();
    --left_;
  }

  std::int64_t left_;
  Visit last_;
};

bool fits(const Lesson& lesson, const View& view, std::int64_t most) try {
  Counter counter(most);
  if (view.detail != Detail::summary) play(lesson, view, counter);
  return true;
} catch (const Counter::TooMany&) {
  return false;
}

}  // namespace

std::optional<std::size_t> Frame::examined(const Lesson& lesson) const {
  std::optional<std::size_t> first;
  for (std::size_t model = 0; model < parts.size(); ++model) {
    if (parts[model].step && lesson.models[model].learns) return model;
    if (parts[model].step && !first) first = model;
  }
  return first;
}

Cells Frame::sayings(const Voice& voice) const {
  Cells all = {row ? voice.saying({epoch, row}) : "", ends_epoch ? voice.saying({epoch}) : ""};
  std::erase(all, "");
  return all;
}

Recording::Recording(const Voice& voice) : voice_(voice), narrator_(voice, {Pace::stepping}) {
  Frame& start = frames_.emplace_back();
  start.heading = {voice.say("frame.start")};
  for (const Model& model : voice.lesson.models) {
    const auto parameters = std::make_shared<const Parameters>(model.start);
    start.parts.push_back({{}, parameters, parameters});
  }
}

Frame& Recording::new_frame(std::int64_t epoch) {
  Frame frame;
  frame.epoch = epoch;
  frame.time = static_cast<double>(epoch);
  for (const Frame::Part& last : frames_.back().parts)
    frame.parts.push_back({{}, last.after, last.after, {}, {}, last.as_of});
  return frames_.emplace_back(std::move(frame));
}

void Recording::step(const Step& step) {
  const Lesson& lesson = voice_.lesson;
  if (frames_.back().epoch != step.at.epoch) visits_ = 0;
  if (std::exchange(turn_, step.at.turn) != step.at.turn || visits_ == 0) {
    Frame& frame = new_frame(step.at.epoch);
    frame.row = step.at.row;
    frame.time +=
        static_cast<double>(++visits_) / static_cast<double>(lesson.first_order.size()) - 1;
    frame.heading = heading_of(voice_, step.at);
  }
  Frame& frame = frames_.back();
  Frame::Part& part = frame.parts[step.at.model];
  const Model& model = lesson.models[step.at.model];
  part.step = step;
  part.as_of = step.at.epoch;
  part.notes = narrator_.notes(step);
  frame.mistake |=
      step.fell_short(model) && (model.learns || !lesson.any(&Model::learns) || lesson.view.model);
  if (!model.learns) return;
  // Unless steps were left out, it starts just where the frame before left it.
  if (Parameters before = step.working.parameters_before(); before != *part.after)
    part.before = part.after = std::make_shared<const Parameters>(std::move(before));
  if (step.moved(model))
    part.after = std::make_shared<const Parameters>(step.working.parameters_after());
}

void Recording::epoch(const EpochEnd& end) {
  if (frames_.back().epoch != end.epoch)
    new_frame(end.epoch).heading = {voice_.say("epoch.end", end.epoch)};
  Frame& frame = frames_.back();
  Frame::Part& part = frame.parts[end.model];
  frame.ends_epoch = true;
  part.as_of = end.epoch;
  frame.time = static_cast<double>(end.epoch);
  part.epoch_notes = narrator_.notes(end);
  if (!voice_.lesson.models[end.model].learns) return;
  if (!frame.row) frame.mistake |= end.updates.value_or(end.mistakes) > 0;
  const bool has_moved = end.mistakes_since > 0 || end.loss || end.parameters != *part.after;
  if (end.batch || (!part.step && has_moved))
    part.after = std::make_shared<const Parameters>(end.parameters);
}

void Recording::finish(const Outcome& outcome) {
  outcome_ = outcome;
  const auto pockets = [](const Result& result) { return result.last.has_value(); };
  if (frames_.size() > 1 && std::none_of(outcome.results.begin(), outcome.results.end(), pockets))
    return;
  std::int64_t epochs = 0;
  for (const Result& result : outcome.results) epochs = std::max(epochs, result.epochs);
  Frame& frame = new_frame(epochs);
  frame.heading = {voice_.say("heading.ending")};
  for (const Result& result : outcome.results) {
    Frame::Part& part = frame.parts[result.model];
    part.before = part.after = std::make_shared<const Parameters>(result.parameters);
  }
}

std::int64_t recording_capacity(const Lesson& lesson) {
  std::size_t numbers = 1;
  for (const Model& model : lesson.models)
    numbers += 15 + std::max(model.parameter_count(), lesson.inputs.size());
  return static_cast<std::int64_t>(std::max<std::size_t>(1'000'000 / numbers, 1));
}

View fitting_view(const Lesson& lesson, std::int64_t most) {
  View view = lesson.view;
  if (view.detail == Detail::summary) view.detail = Detail::epochs;
  if (fits(lesson, view, most)) return view;
  std::int64_t epochs = 1;
  for (const Result& result : train(lesson)) epochs = std::max(epochs, result.epochs);
  view.epochs = {{1, 1}};
  view.last_epoch = false;
  view.every = 1 + epochs / std::max<std::int64_t>(most / 3, 1);
  while (!fits(lesson, view, most))
    view.detail = static_cast<Detail>(static_cast<int>(view.detail) + 1);
  return view;
}

void require_fit(const Lesson& lesson, const View& view, std::int64_t most, const Message& what) {
  if (fits(lesson, view, most)) return;
  View plainer;
  plainer.model = view.model;
  constexpr std::array names = {"steps", "mistakes", "epochs", "summary"};
  plainer.detail = view.detail;
  do {
    plainer.detail = static_cast<Detail>(static_cast<int>(plainer.detail) + 1);
  } while (!fits(lesson, plainer, most));
  throw Error(
      message("frame.too_long", what, most, names.at(static_cast<std::size_t>(plainer.detail))));
}

}  // namespace perceptrace
