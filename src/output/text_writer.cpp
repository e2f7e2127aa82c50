#include "output/text_writer.hpp"

#include "message/text.hpp"
#include "tell/ending.hpp"
#include "tell/narrator.hpp"
#include "tell/story.hpp"

namespace perceptrace {
namespace {

/// The run's heading, and a word on any steps that are not shown.
Document before_steps(const Voice& voice, const View& view) {
  const bool tells_all = voice.tells(Part::steps);
  if (view.detail == Detail::summary || (!tells_all && voice.lesson.guide.moments.empty()))
    return {};
  Document document = {Heading{voice.say("heading.run")}};
  if (!tells_all) document.emplace_back(Paragraph{voice.say("story.only_moments")});
  if (tells_all && view.detail == Detail::mistakes)
    document.emplace_back(Paragraph{voice.say("story.only_mistakes")});
  if (tells_all && view.detail < Detail::epochs && view.chooses_epochs())
    document.emplace_back(Paragraph{voice.say("story.only_chosen")});
  return document;
}

class TextWriter final : public Sink {
 public:
  TextWriter(const Voice& voice, const View& view, Colour colour, Output output)
      : voice_(voice),
        output_(std::move(output)),
        text_(output_.text()),
        layout_(text_, colour),
        narrator_(voice, {Pace::reading, !voice.tells(Part::rules)}),
        columns_(voice, view) {
    Document opening = story(voice, view);
    append(opening, before_steps(voice, view));
    layout_.document(opening);
  }

  void step(const Step& step) override {
    const Visit& at = step.at;
    if (!voice_.lesson.guide.tells({at.epoch, at.row}, at.model)) return;
    if (first_epoch_ == 0) first_epoch_ = at.epoch;
    const bool is_early = at.epoch == first_epoch_ || !voice_.tells(Part::steps);
    const bool airy = is_early && voice_.tells(Part::steps);
    if (last_ != Last::step || at.turn != turn_ || at.epoch != epoch_) {
      move_on({at.epoch, at.row});
      line_.clear();
      narrator_.heading(at, line_);
      text_ += '\n';
      layout_.strong(line_);
      if (is_early && voice_.lesson.notes.contains(at.row))
        layout_.hanging("", voice_.prose(voice_.lesson.notes.at(at.row)));
    }
    if (airy) text_ += '\n';
    layout_.notes(columns_.leads[at.model], columns_.label_width, narrator_.notes(step));
    last_ = Last::step;
    epoch_ = at.epoch;
    turn_ = at.turn;
    output_.spill();
  }

  /// After steps, an epoch's end has a heading of its own. In a list of epochs it takes one line.
  void epoch(const EpochEnd& end) override {
    if (!voice_.lesson.guide.tells({end.epoch}, end.model)) return;
    const Notes& notes = narrator_.notes(end);
    if (notes.empty()) return;
    const bool goes_on = last_ != Last::step && end.epoch == epoch_;
    if (!goes_on) move_on({end.epoch});
    if (last_ == Last::step && (end.epoch == epoch_ || voice_.tells(Part::steps))) {
      text_ += '\n';
      layout_.strong(voice_.say("epoch.end", end.epoch));
      last_ = Last::epoch_end;
    } else if (!goes_on) {
      if (last_ != Last::epoch_line || has_spoken_) text_ += '\n';
      last_ = Last::epoch_line;
    }
    line_.clear();
    if (last_ == Last::epoch_line) {
      line_ = padded(goes_on ? "" : voice_.say("epoch.name", end.epoch),
                     width(voice_.say("epoch.name", voice_.lesson.epochs)));
    }
    layout_.notes(line_ += columns_.leads[end.model], 0, notes);
    epoch_ = end.epoch;
    output_.spill();
  }

  void finish(const Outcome& outcome) override {
    move_on({});
    Cells missed;
    for (const auto& [when, moment] : voice_.lesson.guide.moments) {
      if (!met_.contains(when)) missed.push_back(voice_.name_of(when));
    }
    if (!missed.empty() && voice_.lesson.guide.is_own_view)
      layout_.aside(
          voice_.say("story.missed_moments", joined(missed, voice_.say("graph.remarks"))));
    text_ += '\n';
    layout_.document(ending(voice_, outcome));
    output_.flush();
  }

 private:
  enum class Last { opening, step, epoch_end, epoch_line };

  /// The author speaks once every model has had its turn.
  void move_on(const When& next) {
    has_spoken_ = !saying_.empty();
    if (has_spoken_) layout_.aside(saying_);
    const bool is_new = voice_.lesson.guide.moments.contains(next) && met_.insert(next).second;
    saying_ = is_new ? voice_.saying(next) : "";
  }

  const Voice& voice_;
  Output output_;
  std::string& text_;
  TextLayout layout_;
  Narrator narrator_;
  NoteColumns columns_;
  std::string line_;
  std::set<When> met_;       // of the lesson's moments
  std::string saying_;       // on the step or epoch in hand
  bool has_spoken_ = false;  // on the one before
  Last last_ = Last::opening;
  std::int64_t first_epoch_ = 0;
  std::int64_t epoch_ = 0;
  std::size_t turn_ = 0;
};

}  // namespace

NoteColumns::NoteColumns(const Voice& voice, const View& view) {
  std::size_t widest = 0;
  for (std::size_t model = 0; model < voice.lesson.models.size(); ++model) {
    leads.push_back(shortened(voice.model(model), 24));
    if (view.shows(model)) widest = std::max(widest, width(leads.back()));
  }
  for (std::string& lead : leads) lead = "  " + padded(lead, widest + 2);
  const bool goes_backward = voice.lesson.any(&Model::is_smooth) || voice.lesson.outputs.empty();
  for (const char* key : {"label.forward", "label.error", "label.update", "label.why", "label.save",
                          "label.pocket", "label.backward"}) {
    if (key == std::string_view("label.backward") && !goes_backward) continue;
    label_width = std::max(label_width, width(voice.say(key)) + 2);
  }
}

std::unique_ptr<Sink> text_writer(const Voice& voice, const View& view, Colour colour,
                                  Output output) {
  return std::make_unique<TextWriter>(voice, view, colour, std::move(output));
}

}  // namespace perceptrace
