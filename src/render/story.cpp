#include "render/story.hpp"

#include <algorithm>

#include "message/text.hpp"

namespace perceptrace {
namespace {

using Lines = std::vector<Definitions::Line>;

Document scaling_summary(const Voice& voice, const Scaling& scaling) {
  const bool minmax = scaling.method == Scale::minmax;
  Bullets formulas;
  for (std::size_t i = 0; i < std::min(scaling.offsets.size(), Voice::many); ++i) {
    const auto cut = [&](const Decimal& value) {
      return minmax ? value : value.rounded(scaling.places + 3 - scaling.spreads[i].magnitude());
    };
    formulas.items.push_back("(" + voice.inputs()[i] + " − " + operand(cut(scaling.offsets[i])) +
                             ") ÷ " + cut(scaling.spreads[i]).str());
  }
  if (scaling.offsets.size() > Voice::many) formulas.items.emplace_back("…");
  return {Paragraph{voice.say(minmax ? "story.minmax" : "story.standard", scaling.places)},
          formulas};
}

/// Which columns are used and which are not, which class fires, and which rows were left out.
Bullets table_summary(const Voice& voice, const TableUse& use) {
  const Language& say = voice.say;
  const Lesson& lesson = voice.lesson;
  Cells items = {say("story.inputs", voice.inputs().size(), listed(voice.inputs(), 40)),
                 say("story.target", listed(voice.outputs()))};
  if (const Cells& classes = lesson.data.class_names; !classes.empty()) {
    items.push_back(say("story.classes", voice.name(classes[1]), lesson.labels.fire,
                        use.against_rest
                            ? say("story.other_classes", printable(listed(use.resting_classes)))
                            : voice.name(classes[0]),
                        lesson.labels.rest));
  }
  constexpr std::array reasons = {"story.left_numbers", "story.left_text", "story.left_index",
                                  "story.left_empty"};
  for (std::size_t i = 0; i < reasons.size(); ++i) {
    if (!use.left_out.at(i).empty())
      items.push_back(say(reasons.at(i), printable(listed(use.left_out.at(i), 40))));
  }
  if (use.title_rows > 0) items.push_back(say("story.title_rows", use.title_rows));
  if (!use.has_header) items.push_back(say("story.no_header"));
  if (use.other_class_rows > 0)
    items.push_back(say("story.other_class_rows", use.other_class_rows));
  if (use.incomplete_rows > 0) items.push_back(say("story.incomplete", use.incomplete_rows));
  return {items};
}

std::string firing_rule(const Voice& voice, const Model& model, const Line& line) {
  const Labels labels = voice.lesson.labels;
  const AtZero at_zero = at_zero_of(model);
  const bool threshold = model.wording == Wording::threshold;
  const std::string against = !threshold       ? "0"
                              : model.learns() ? voice.say("term.threshold")
                                               : voice.say("step.threshold", -line.bias);
  const std::string quantity = threshold ? voice.say("term.sum") : "z";
  return voice.say(at_zero == AtZero::mistake ? "story.fires_or_tie" : "story.fires",
                   voice.say(threshold ? "story.sum" : "story.z"), labels.fire,
                   quantity + " " + std::string(firing_relation(at_zero)) + " " + against,
                   labels.rest);
}

Lines describe(const Voice& voice, const Model& model, const McCullochPitts& neuron) {
  const Language& say = voice.say;
  Lines lines = {{"", say("story.mp", voice.parameters(neuron.line, model.wording))},
                 {say("label.forward"), firing_rule(voice, model, neuron.line)}};
  Cells veto;
  for (const std::size_t input : neuron.veto) veto.push_back(voice.inputs()[input]);
  if (!veto.empty()) lines.push_back({say("label.veto"), say("story.veto", listed(veto))});
  return lines;
}

Lines describe(const Voice& voice, const Model& model, const Perceptron& learner) {
  const Language& say = voice.say;
  const std::string push =
      say(learner.rule.update == Update::error ? "term.error" : "term.error_sign");
  const std::string offset_rule =
      !learner.rule.learn_bias         ? say("story.offset_held", voice.offset_name(model.wording))
      : model.wording == Wording::bias ? say("story.bias_update", push)
                                       : say("story.threshold_update", push);
  Lines lines = {
      {"", say("story.perceptron", voice.parameters(learner.start, model.wording), learner.rate)},
      {say("label.forward"), firing_rule(voice, model, learner.start)},
      {say("label.error"), say("story.error")},
      {say("label.update"), say("story.update", push, offset_rule)}};
  if (learner.batch) lines.push_back({say("label.batch"), say("story.batch")});
  if (const auto& decay = learner.decay) {
    lines.push_back({say("label.decay"), say("story.decay", decay->factor, decay->every)});
  }
  if (learner.keep == Keep::best) lines.push_back({say("label.pocket"), say("story.pocket")});
  if (learner.arithmetic == Arithmetic::doubles)
    lines.push_back({say("label.doubles"), say("story.doubles")});
  return lines;
}

/// Drops the three steps where the perceptron just before has the same.
void shorten_repeat(Lines& lines, const Lines& before, const Language& say) {
  constexpr std::ptrdiff_t shared = 4;
  const auto same = [](const auto& a, const auto& b) { return a.text == b.text; };
  if (lines.size() < shared || before.size() < shared ||
      !std::equal(lines.begin() + 1, lines.begin() + shared, before.begin() + 1, same)) {
    return;
  }
  lines.erase(lines.begin() + 1, lines.begin() + shared);
  lines[0].text = say("term.sentences", lines[0].text, say("story.same_steps"));
}

std::string schedule(const Voice& voice) {
  const Lesson& lesson = voice.lesson;
  const Language& say = voice.say;
  const std::string order = say(lesson.order == Order::given     ? "story.order_given"
                                : lesson.order == Order::shuffle ? "story.order_shuffle"
                                                                 : "story.order_reshuffle",
                                lesson.seed);
  const auto& models = lesson.models;
  if (!lesson.has_learner()) {
    return say("term.sentences", order, say("story.stop_fixed"));
  }
  if (!lesson.early_stop)
    return say("term.sentences", order, say("story.stop_never", lesson.epochs));
  const bool can_cycle =
      lesson.order != Order::reshuffle &&
      std::any_of(models.begin(), models.end(), [](const Model& model) {
        return model.as<Perceptron>() != nullptr && !model.as<Perceptron>()->decay;
      });
  return say("term.sentences", order,
             say(can_cycle ? "story.stop_cycle" : "story.stop_clean", lesson.epochs));
}

}  // namespace

Table row_table(const Voice& voice, std::size_t rows) {
  const Dataset& data = voice.lesson.data;
  const std::size_t inputs = data.x.columns() > Voice::many ? 4 : data.x.columns();
  const auto line = [&](std::string first, const auto& input, const auto& output) {
    Cells cells = {std::move(first)};
    for (std::size_t i = 0; i < inputs; ++i) cells.push_back(input(i));
    if (inputs < data.x.columns()) cells.emplace_back("…");
    for (std::size_t i = 0; i < data.targets.columns(); ++i) cells.push_back(output(i));
    return cells;
  };
  Table table;
  table.head = line(
      voice.say("term.row"), [&](std::size_t i) { return voice.inputs()[i]; },
      [&](std::size_t i) { return voice.say("term.target_of", voice.outputs()[i]); });
  for (std::size_t row = 0; row < rows; ++row) {
    table.rows.push_back(line(
        shown(row + 1), [&](std::size_t i) { return shown(data.x.at(row, i)); },
        [&](std::size_t i) { return voice.target(data.targets.at(row, i)); }));
  }
  return table;
}

Document data_summary(const Voice& voice) {
  const Lesson& lesson = voice.lesson;
  const Dataset& data = lesson.data;
  Document document;
  if (data.table) document.emplace_back(table_summary(voice, *data.table));
  if (data.scaling) append(document, scaling_summary(voice, *data.scaling));
  const std::size_t rows = data.rows() <= listed_rows ? data.rows() : 5;
  if (rows < data.rows()) {
    const auto firing =
        static_cast<std::size_t>(std::count(data.classes.begin(), data.classes.end(), 1));
    document.emplace_back(Paragraph{
        data.classes.empty()
            ? voice.say("story.rows", data.rows(), rows)
            : voice.say("story.rows_by_class", data.rows(), firing, data.rows() - firing, rows)});
  }
  Table table = row_table(voice, rows);
  table.ends_in_prose = !lesson.notes.empty() && lesson.notes.begin()->first < rows;
  if (table.ends_in_prose) table.head.push_back(voice.say("term.note"));
  for (std::size_t row = 0; table.ends_in_prose && row < rows; ++row) {
    table.rows[row].push_back(lesson.notes.contains(row) ? voice.prose(lesson.notes.at(row)) : "");
  }
  document.emplace_back(table);
  return document;
}

Document conventions(const Voice& voice, const View& view) {
  Definitions models;
  Lines before;
  for (std::size_t index = 0; index < voice.lesson.models.size(); ++index) {
    if (!view.shows(index)) continue;
    const Model& model = voice.lesson.models[index];
    const Lines lines =
        std::visit([&](const auto& kind) { return describe(voice, model, kind); }, model.kind);
    models.entries.push_back({voice.model(index), lines});
    if (model.as<Perceptron>() != nullptr)
      shorten_repeat(models.entries.back().lines, before, voice.say);
    before = lines;
  }
  return {models, Paragraph{schedule(voice)}};
}

Document story(const Voice& voice, const View& view) {
  const Lesson& lesson = voice.lesson;
  Document document = {Heading{voice.prose(lesson.title), 1}};
  append(document, voice.paragraphs(lesson.intro));
  if (!lesson.changes.empty()) {
    document.emplace_back(
        Paragraph{voice.say("story.changed", printable(joined(lesson.changes, " ")))});
  }
  document.emplace_back(Heading{voice.say("heading.rows")});
  append(document, data_summary(voice));
  document.emplace_back(Heading{voice.say("heading.models")});
  append(document, conventions(voice, view));
  return document;
}

}  // namespace perceptrace
