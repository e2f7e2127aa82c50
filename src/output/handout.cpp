#include "output/handout.hpp"

#include <deque>
#include <map>

#include "figure/plots.hpp"
#include "format/csv_layout.hpp"
#include "tell/ending.hpp"
#include "tell/narrator.hpp"
#include "tell/step_table.hpp"
#include "tell/story.hpp"

namespace perceptrace {
namespace {

/// Without a grid to line it up, a name takes a colon before its formula.
std::string in_prose(const Note& note, const Language& say) {
  const std::string text =
      note.subject.empty() ? note.text : say("error.at", note.subject, note.text);
  return note.remark.empty() ? text : text + say("graph.remarks") + note.remark;
}

Definitions::Entry entry_of(std::string term, const Notes& notes, const Language& say) {
  Definitions::Entry entry{std::move(term)};
  for (const Note& note : notes) entry.lines.push_back({note.label, in_prose(note, say)});
  return entry;
}

class HandoutWriter final : public Tee {
 public:
  HandoutWriter(const Voice& voice, const View& view, Presenter present, FigureStore store,
                Output output)
      : voice_(voice),
        view_(view),
        present_(present),
        store_(std::move(store)),
        output_(std::move(output)) {
    if (view.detail == Detail::summary) return;
    // Learners come first, since a fixed neuron that stands beside one needs no table of its own.
    std::optional<std::size_t> beside;
    for (const bool learners : {true, false}) {
      for (std::size_t model = 0; model < voice.lesson.models.size(); ++model) {
        if (!view.shows(model) || voice.lesson.models[model].learns != learners || model == beside)
          continue;
        Table& table = tables_.emplace_back(model, Table()).second;
        const auto keep = [&table, learners](const Cells& row) {
          if (learners || table.rows.empty() || table.rows[0][0] == row[0])
            table.rows.push_back(row);
        };
        auto source = std::make_unique<StepTable>(voice, view, model, TableStyle::handout, keep);
        table.head = source->head();
        table.key_columns = view.detail == Detail::epochs ? 1 : 2;
        table.second_half = source->first_change();
        if (source->beside()) beside = source->beside();
        sinks.push_back(std::move(source));
      }
    }
  }

  /// A table shows what came out. One step of each learner shows how, or those that the lesson
  /// points at.
  void step(const Step& step) override {
    Tee::step(step);
    const Model& model = voice_.lesson.models[step.at.model];
    if (voice_.lesson.guide.moments.empty()) {
      const bool is_telling = step.updated || model.is_smooth || !model.has_weights();
      if (!is_telling || worked_.contains(step.at.model)) return;
      Definitions::Entry& entry = worked_[step.at.model];
      entry = entry_of(heading_of(voice_, step.at)[0], narrator_.notes(step), voice_.say);
      entry.lines.insert(entry.lines.begin(),
                         {"", voice_.named(voice_.lesson.data.x.row(step.at.row))});
    } else if (voice_.lesson.guide.points_at({step.at.epoch, step.at.row}, step.at.model)) {
      note({step.at.epoch, step.at.row}, joined(heading_of(voice_, step.at), " · "),
           entry_of(voice_.model(model), narrator_.notes(step), voice_.say));
    }
  }

  void epoch(const EpochEnd& end) override {
    Tee::epoch(end);
    if (voice_.lesson.guide.points_at({end.epoch}, end.model))
      note({end.epoch}, voice_.say("epoch.end", end.epoch),
           entry_of(voice_.model(end.model), narrator_.notes(end), voice_.say));
  }

  void finish(const Outcome& outcome) override {
    Tee::finish(outcome);
    const Language& say = voice_.say;
    Document document = story(voice_, view_);
    for (const auto& [model, table] : tables_) {
      if (table.rows.empty()) continue;
      const bool learns = voice_.lesson.models[model].learns;
      const bool is_calculation = !voice_.lesson.models[model].has_weights();
      const bool needs_table = !is_calculation || table.rows.size() > 1;
      document.emplace_back(Heading{say("handout.steps", voice_.model(model))});
      if (!is_calculation) {
        document.emplace_back(Paragraph{say(!learns                          ? "handout.fixed"
                                            : view_.detail == Detail::epochs ? "handout.epochs"
                                                                             : "handout.key",
                                            voice_.inputs_key())});
      }
      if (needs_table) document.emplace_back(table);
      const auto worked = worked_.find(model);
      if (worked == worked_.end()) continue;
      if (needs_table) document.emplace_back(Paragraph{say("handout.worked")});
      document.emplace_back(Definitions{{worked->second}});
    }
    if (!moments_.empty()) document.emplace_back(Heading{say("heading.moments")});
    for (const auto& [when, heading, models] : moments_) {
      append(document, {Heading{heading, 3}, models});
      if (!voice_.saying(when).empty()) document.emplace_back(Paragraph{voice_.saying(when)});
    }
    append(document, gallery(voice_, plots(voice_, outcome, Selection::lessons_own), store_));
    append(document, ending(voice_, outcome));
    output_.text() = present_(document);
    output_.flush();
  }

 private:
  struct Worked {
    When when;
    std::string heading;
    Definitions models;
  };

  void note(const When& when, std::string heading, Definitions::Entry entry) {
    if (moments_.empty() || moments_.back().when != when)
      moments_.push_back({when, std::move(heading)});
    if (!entry.lines.empty()) moments_.back().models.entries.push_back(std::move(entry));
  }

  const Voice& voice_;
  View view_;
  Presenter present_;
  FigureStore store_;
  Output output_;
  std::deque<std::pair<std::size_t, Table>> tables_;  // which never moves them
  std::map<std::size_t, Definitions::Entry> worked_;  // by model
  std::vector<Worked> moments_;
  Narrator narrator_{voice_, {Pace::stepping}};
};

class TableWriter final : public StepTable {
 public:
  TableWriter(const Voice& voice, const View& view, Output output)
      : StepTable(voice, view, tabled_model(voice.lesson), TableStyle::plain,
                  [this](const Cells& row) { write(row); }),
        output_(std::move(output)) {
    write(head());
  }
  void finish(const Outcome& outcome) override {
    StepTable::finish(outcome);
    output_.flush();
  }

 private:
  void write(const Cells& row) {
    append_csv(output_.text(), row);
    output_.spill();
  }

  Output output_;
};

}  // namespace

std::unique_ptr<Sink> handout_writer(const Voice& voice, const View& view, Presenter present,
                                     FigureStore store, Output output) {
  constexpr std::int64_t most_steps = 5000;
  require_fit(voice.lesson, view, most_steps, message("frame.handout"));
  return std::make_unique<HandoutWriter>(voice, view, present, std::move(store), std::move(output));
}

std::unique_ptr<Sink> table_writer(const Voice& voice, const View& view, Output output) {
  return std::make_unique<TableWriter>(voice, view, std::move(output));
}

}  // namespace perceptrace
