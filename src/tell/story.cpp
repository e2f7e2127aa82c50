#include "tell/story.hpp"

#include <algorithm>

#include "message/text.hpp"
#include "tell/conventions.hpp"
#include "tell/layer_tables.hpp"
#include "tell/left_out.hpp"

namespace perceptrace {
namespace {

Document scaling_summary(const Voice& voice, const Scaling& scaling) {
  const bool minmax = scaling.method == Scale::minmax;
  Bullets formulas;
  for (std::size_t i = 0; i < std::min(scaling.offsets.size(), Voice::many); ++i) {
    const auto cut = [&](const Decimal& value) {
      return minmax ? value : value.rounded(scaling.places + 3 - scaling.spreads[i].magnitude());
    };
    formulas.items.push_back("(" + voice.name(voice.lesson.plain_inputs()[i]) + " − " +
                             operand(cut(scaling.offsets[i])) + ") ÷ " +
                             cut(scaling.spreads[i]).str());
  }
  if (scaling.offsets.size() > Voice::many) formulas.items.emplace_back("…");
  return {Paragraph{voice.say(minmax ? "story.minmax" : "story.standard", scaling.places)},
          formulas};
}

/// Which columns are used and which are not, which class fires, and which rows were left out.
Bullets table_summary(const Voice& voice, const TableUse& use) {
  const Language& say = voice.say;
  const Lesson& lesson = voice.lesson;
  const Cells inputs = voice.names(lesson.plain_inputs());
  Cells items = {say("story.inputs", inputs.size(), voice.say.list(inputs, 40))};
  if (!lesson.outputs.empty())
    items.push_back(say("story.target", voice.say.list(voice.outputs())));
  if (const Cells& classes = lesson.data.class_names; classes.size() == 2) {
    items.push_back(say("story.classes", voice.name(classes[1]), lesson.labels.fire,
                        use.against_rest ? say("story.other_classes",
                                               printable(voice.say.list(use.resting_classes)))
                                         : voice.name(classes[0]),
                        lesson.labels.rest));
  }
  const auto is_text = [](const Source& source) { return source.value.has_value(); };
  if (const auto text = std::find_if(use.inputs.begin(), use.inputs.end(), is_text);
      text != use.inputs.end()) {
    items.push_back(
        say("story.values", printable(use.columns[text->column]), printable(*text->value)));
  }
  if (!use.has_header) items.push_back(say("story.no_header"));
  for (const std::string& sentence : table_remarks(lesson, say)) items.push_back(sentence);
  return {items};
}

Paragraph class_summary(const Voice& voice) {
  const Dataset& data = voice.lesson.data;
  std::vector<std::size_t> counts(data.class_count());
  for (std::size_t row = 0; row < data.rows(); ++row) ++counts[data.class_of(row)];
  Cells classes;
  for (std::size_t number = 0; number < counts.size(); ++number)
    classes.push_back(voice.say("story.class", voice.answer_with(number), counts[number]));
  return {
      voice.say("story.many_classes", counts.size(), joined(classes, voice.say("graph.remarks")))};
}

Paragraph feature_summary(const Voice& voice, const Features& features) {
  const std::string text = voice.say("story.features", voice.say.list(voice.names(features.inputs)),
                                     voice.say.list(voice.inputs(), 40));
  if (!features.may_round()) return {text};
  return {voice.say("term.sentences", text, voice.say("story.features_rounded", features.places))};
}

Paragraph test_summary(const Voice& voice) {
  const Lesson& lesson = voice.lesson;
  const Dataset& test = *lesson.test;
  Cells numbers;
  for (std::size_t row = 0; row < test.origins.size(); ++row)
    numbers.push_back(shown(test.number_of(row)));
  std::vector<bool> is_learned(lesson.has_classes() ? test.class_count() : 0);
  for (std::size_t row = 0; !is_learned.empty() && row < lesson.data.rows(); ++row)
    is_learned[lesson.data.class_of(row)] = true;
  Cells unlearned;
  for (std::size_t number = 0; number < is_learned.size(); ++number) {
    if (!is_learned[number]) unlearned.push_back(voice.class_name(number));
  }
  const std::string about =
      unlearned.empty() ? voice.say("story.test")
                        : voice.say("term.sentences", voice.say("story.test"),
                                    voice.say("story.unlearned", voice.say.list(unlearned)));
  return {voice.say("term.sentences",
                    numbers.empty()
                        ? voice.say("story.further_rows", test.rows())
                        : voice.say("story.held_out", test.rows(), lesson.rows_before_split(),
                                    voice.say.list(numbers)),
                    about)};
}

}  // namespace

Table row_table(const Voice& voice, std::size_t rows) {
  return row_table(voice, voice.lesson.data, rows);
}

Table row_table(const Voice& voice, const Dataset& data, std::size_t rows) {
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
        shown(data.number_of(row)), [&](std::size_t i) { return shown(data.x.at(row, i)); },
        [&](std::size_t i) { return voice.target(data.targets.at(row, i)); }));
  }
  return table;
}

Document data_summary(const Voice& voice) {
  const Lesson& lesson = voice.lesson;
  const Dataset& data = lesson.data;
  Document document;
  if (data.table) document.emplace_back(table_summary(voice, *data.table));
  if (lesson.test) document.emplace_back(test_summary(voice));
  if (data.has_many_classes()) document.emplace_back(class_summary(voice));
  if (data.scaling) append(document, scaling_summary(voice, *data.scaling));
  if (lesson.features) document.emplace_back(feature_summary(voice, *lesson.features));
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

Document story(const Voice& voice, const View& view) {
  const Lesson& lesson = voice.lesson;
  Document document = {Heading{voice.prose(lesson.title), 1}};
  append(document, voice.paragraphs(lesson.intro));
  if (!lesson.changes.empty()) {
    document.emplace_back(
        Paragraph{voice.say("story.changed", printable(joined(lesson.changes, " ")))});
  }
  append(document, voice.paragraphs(lesson.guide.watch));
  if (voice.tells(Part::rows)) {
    document.emplace_back(Heading{voice.say("heading.rows")});
    append(document, data_summary(voice));
  }
  if (!voice.tells(Part::models)) return document;
  document.emplace_back(Heading{voice.say("heading.models")});
  append(document, conventions(voice, view));
  for (std::size_t index = 0; index < lesson.models.size(); ++index) {
    const Model& model = lesson.models[index];
    if (!view.shows(index)) continue;
    if (voice.tells(Part::start))
      append(document, layer_weights(voice, index, model.start, "network.first_weights"));
    append(document, model.kind->before_run(voice, model));
  }
  return document;
}

}  // namespace perceptrace
