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
std::string in_prose(const Note& note) {
  const std::string text = note.subject.empty() ? note.text : note.subject + ": " + note.text;
  return note.remark.empty() ? text : text + "; " + note.remark;
}

class HandoutWriter final : public Tee {
 public:
  HandoutWriter(const Voice& voice, const View& view, Presenter present, Output output)
      : voice_(voice), view_(view), present_(present), output_(std::move(output)) {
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

  /// A table shows what came out. One step of each learner shows how.
  void step(const Step& step) override {
    Tee::step(step);
    const Model& model = voice_.lesson.models[step.at.model];
    const bool is_telling = step.updated || model.is_smooth || !model.has_weights();
    if (!is_telling || worked_.contains(step.at.model)) return;
    Narrator narrator(voice_, {Pace::stepping});
    Definitions::Entry& entry = worked_[step.at.model];
    entry.term = heading_of(voice_, step.at)[0];
    entry.lines.push_back({"", voice_.named(voice_.lesson.data.x.row(step.at.row))});
    for (const Note& note : narrator.notes(step))
      entry.lines.push_back({note.label, in_prose(note)});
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
    document.emplace_back(Heading{say("handout.figures")});
    const bool one_epoch = std::all_of(outcome.results.begin(), outcome.results.end(),
                                       [](const Result& result) { return result.epochs == 1; });
    for (Plot& plot : plots(voice_, outcome.results)) {
      if (plot.name == "learning" && one_epoch) continue;  // A curve of one point shows nothing.
      document.emplace_back(Figure{std::move(plot.drawing)});
    }
    append(document, ending(voice_, outcome));
    output_.text() = present_(document);
    output_.flush();
  }

 private:
  const Voice& voice_;
  View view_;
  Presenter present_;
  Output output_;
  std::deque<std::pair<std::size_t, Table>> tables_;  // which never moves them
  std::map<std::size_t, Definitions::Entry> worked_;  // by model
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
                                     Output output) {
  constexpr std::int64_t most_steps = 5000;
  require_fit(voice.lesson, view, most_steps, message("frame.handout"));
  return std::make_unique<HandoutWriter>(voice, view, present, std::move(output));
}

std::unique_ptr<Sink> table_writer(const Voice& voice, const View& view, Output output) {
  return std::make_unique<TableWriter>(voice, view, std::move(output));
}

}  // namespace perceptrace
