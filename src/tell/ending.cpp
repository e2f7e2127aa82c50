#include "tell/ending.hpp"

#include <algorithm>

#include "message/text.hpp"
#include "tell/layer_tables.hpp"
#include "tell/left_out.hpp"
#include "tell/proof_text.hpp"
#include "tell/story.hpp"

namespace perceptrace {
namespace {

using Lines = std::vector<Definitions::Line>;

std::string why(const Voice& voice, const Result& result, const Proof& proof) {
  const Language& say = voice.say;
  const Model& model = voice.lesson.models[result.model];
  const Verdict& verdict = *result.verdict;
  if (verdict.cause == Cause::not_separable) return say("verdict.no_line");

  const std::string offset_name = voice.offset_name(model.wording);
  const Decimal held = offset(line_of(model.start), model.wording);
  std::string cause;
  if (verdict.cause == Cause::needs_more_epochs) {
    cause = verdict.converges_in  ? say("verdict.converges_in", *verdict.converges_in)
            : verdict.is_promised ? say("verdict.more_epochs")
                                  : say("verdict.on_its_way", offset_name);
  } else if (verdict.cause == Cause::bias_cannot_learn) {
    cause = say(verdict.no_line_with_bias ? "verdict.bias_blocks" : "verdict.bias_held",
                offset_name, held);
  } else if (verdict.cause == Cause::needs_a_tie) {
    cause = say("verdict.needs_a_tie", offset_name, held);
  } else {
    cause = say(verdict.cause == Cause::rate_decayed ? "verdict.rate_decayed" : "verdict.rounding");
  }
  const std::string line = voice.boundary(std::get<Separation>(proof).line, model.wording);
  return say("term.sentences", say("verdict.line_exists", line), cause);
}

Lines boundary(const Voice& voice, const Model& model, const Line& line) {
  const Language& say = voice.say;
  if (line.is_flat()) return {{say("label.boundary"), say("ending.no_boundary")}};
  const std::string equation = voice.boundary(line, model.wording);
  Lines lines = {
      {say("label.boundary"), model.has_veto ? say("ending.unless_vetoed", equation) : equation}};
  constexpr std::size_t most_listed = 100;
  if (line.weights.size() > Voice::many)
    lines.push_back({say("label.weights"), voice.named(line.weights, most_listed)});
  return lines;
}

/// Whether a network stopped with a loss that dwarfs any which its rows could explain.
bool is_blowing_up(const Lesson& lesson, const Result& result) {
  if (result.stop != Stop::limit || result.loss.value_or(0) < 1e9) return false;
  double size = 0;
  for (const Matrix* cells : {&lesson.data.x, &lesson.data.targets}) {
    for (const double cell : cells->estimates()) size += cell * cell;
  }
  return *result.loss > 1e9 * size;
}

Lines describe(const Voice& voice, const Result& result, const Outcome& outcome) {
  const Language& say = voice.say;
  const Model& model = voice.lesson.models[result.model];
  const std::size_t rows = voice.lesson.data.rows();
  const std::size_t right = rows - result.wrong_rows.size();
  Lines lines = {{"", how_it_stopped(voice, result)}};
  if (result.verdict) lines.push_back({say("label.why"), why(voice, result, *outcome.proof)});
  if (!model.has_layers()) {
    if (result.last && *result.last != result.parameters) {
      lines.push_back({say("label.pocket"),
                       say("ending.pocket", voice.parameters(result.parameters, model.wording))});
    }
    const Lines more = boundary(voice, model, line_of(result.parameters));
    lines.insert(lines.end(), more.begin(), more.end());
  }
  if (result.stop == Stop::diverged) lines.push_back({say("label.why"), say("verdict.diverged")});
  if (is_blowing_up(voice.lesson, result))
    lines.push_back({say("label.why"),
                     say("term.sentences", say("verdict.blowing_up"), say("verdict.diverged"))});
  if (!voice.lesson.data.labelled || result.stop == Stop::diverged) return lines;
  lines.push_back(
      {say("label.accuracy"), say("ending.accuracy", right, rows, percent(right, rows))});
  if (rows > listed_rows && right < rows) {
    Cells wrong;
    for (const std::size_t row : result.wrong_rows)
      wrong.push_back(shown(voice.lesson.data.number_of(row)));
    lines.push_back({"✗", say("ending.wrong_rows", wrong.size(), listed(wrong))});
    if (voice.lesson.data.table) lines.push_back({"", lines_of(voice, result.wrong_rows, 12)});
  }
  return lines;
}

Table side_by_side(const Voice& voice, const std::vector<Result>& results) {
  const Lesson& lesson = voice.lesson;
  Table table = row_table(voice, lesson.data.rows());
  for (const Result& result : results) {
    if (result.stop == Stop::diverged) continue;
    table.head.push_back(voice.model(result.model));
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      const bool wrong =
          std::binary_search(result.wrong_rows.begin(), result.wrong_rows.end(), row);
      const Model& model = lesson.models[result.model];
      const std::string answer =
          model.has_layers()
              ? listed(unit_outputs(voice, model, result.parameters, row).back(), Voice::many)
          : wrong ? shown(lesson.labels.opposite(lesson.data.classes[row]))
                  : shown(lesson.data.classes[row]);
      table.rows[row].push_back(answer + (!lesson.data.labelled ? "" : wrong ? " ✗" : " ✓"));
    }
  }
  return table;
}

/// A line of the table that compares runs. What does not apply to a run is empty.
struct Compared {
  std::string run, model, stop, epochs, mistakes, rows_wrong, margin, bound, weights, bias, loss;

  Cells cells() const {
    return {run, model, stop, epochs, mistakes, rows_wrong, margin, bound, weights, bias, loss};
  }
};

Cells comparison_row(const Voice& voice, const std::string& name, const Lesson& lesson,
                     const Result& result, const std::optional<Proof>& proof) {
  const Model& model = lesson.models[result.model];
  Compared row{name, voice.name(model.name), voice.say("stop." + std::string(name_of(result.stop))),
               shown(result.epochs)};
  if (result.loss) {
    row.loss = voice.rounded(*result.loss);
  } else {
    row.mistakes = shown(result.mistakes);
  }
  if (lesson.data.labelled) row.rows_wrong = shown(result.wrong_rows.size());
  if (const auto* separation = proof && lesson.prove ? std::get_if<Separation>(&*proof) : nullptr) {
    const Perceptron* learner = model.kind->perceptron();
    row.margin = shown(separation->margin.significant(3));
    if (learner != nullptr && coverage(*learner) == Coverage::covered)
      row.bound = shown(separation->bound);
  } else if (!model.has_layers()) {
    const Line line = line_of(result.parameters);
    Line brief{{}, line.bias.significant(6)};
    for (const Decimal& weight : line.weights) brief.weights.push_back(weight.significant(6));
    row.weights = (brief.weights == line.weights ? "" : "≈ ") + tuple(brief.weights);
    row.bias = (brief.bias == line.bias ? "" : "≈ ") + shown(brief.bias);
  }
  return row.cells();
}

/// Drops the columns that are empty, and the models' column where there is one model.
Table without_idle_columns(const Table& table) {
  constexpr std::size_t model_column = 1;
  Table kept{{}, std::vector<Cells>(table.rows.size())};
  for (std::size_t column = 0; column < table.head.size(); ++column) {
    const std::string idle = column == model_column ? table.rows[0][column] : "";
    const auto is_idle = [&](const Cells& row) { return row[column] == idle; };
    if (std::all_of(table.rows.begin(), table.rows.end(), is_idle)) continue;
    kept.head.push_back(table.head[column]);
    for (std::size_t row = 0; row < table.rows.size(); ++row)
      kept.rows[row].push_back(table.rows[row][column]);
  }
  return kept;
}

Document comparisons(const Voice& voice, const Outcome& outcome) {
  Table table;
  for (const char* key :
       {"term.run", "term.model", "term.stop", "term.epochs", "term.mistakes", "term.rows_wrong",
        "term.margin", "term.bound", "term.weights", "term.bias", "label.loss"}) {
    table.head.push_back(voice.say(key));
  }
  for (const Result& result : outcome.results) {
    if (voice.lesson.any(&Model::learns) && !voice.lesson.models[result.model].learns) continue;
    table.rows.push_back(
        comparison_row(voice, voice.say("ending.as_above"), voice.lesson, result, outcome.proof));
  }
  for (const auto& [variant, results, proof] : outcome.comparisons) {
    for (const Result& result : results) {
      table.rows.push_back(
          comparison_row(voice, voice.name(variant->name), variant->lesson, result, proof));
    }
  }
  if (table.rows.empty()) return {};
  return {Heading{voice.say("heading.compared")}, without_idle_columns(table)};
}

Document prose_section(const Voice& voice, std::string_view heading,
                       const std::vector<Prose>& items) {
  if (items.empty()) return {};
  Bullets bullets;
  for (const Prose& item : items) bullets.items.push_back(voice.prose(item));
  return {Heading{voice.say(heading)}, bullets};
}

}  // namespace

std::string how_it_stopped(const Voice& voice, const Result& result) {
  const Language& say = voice.say;
  if (result.stop == Stop::fixed)
    return say(result.wrong_rows.empty() ? "ending.fixed_right" : "ending.fixed");
  if (result.stop == Stop::diverged) return say("ending.diverged", result.epochs);
  if (result.loss) {
    return say(result.stop == Stop::converged ? "ending.goal" : "ending.network_limit",
               result.epochs, voice.rounded(*result.loss));
  }
  const Wording wording = voice.lesson.models[result.model].wording;
  const std::string last = voice.parameters(result.last.value_or(result.parameters), wording);
  if (result.stop == Stop::cycle)
    return say(result.repeats == result.epochs ? "ending.standstill" : "ending.cycle",
               result.epochs, last, *result.repeats);
  return say("ending." + std::string(name_of(result.stop)), result.epochs, result.mistakes, last);
}

Document ending(const Voice& voice, const Outcome& outcome) {
  const Lesson& lesson = voice.lesson;
  Document document = {Heading{voice.say("heading.ending")}};
  if (lesson.data.rows() <= listed_rows)
    document.emplace_back(side_by_side(voice, outcome.results));
  Definitions models;
  for (const Result& result : outcome.results) {
    models.entries.push_back({voice.model(result.model), describe(voice, result, outcome)});
  }
  document.emplace_back(models);
  for (const Result& result : outcome.results) append(document, inside(voice, result));
  if (outcome.proof && (lesson.prove || std::holds_alternative<Contradiction>(*outcome.proof))) {
    append(document, explain_proof(voice, *outcome.proof, outcome.results));
  }
  if (!outcome.comparisons.empty()) append(document, comparisons(voice, outcome));
  append(document, prose_section(voice, "heading.notice", lesson.notice));
  Document exercises = prose_section(voice, "heading.try", lesson.exercises);
  if (!exercises.empty() && !lesson.changes.empty())
    exercises.insert(exercises.begin() + 1, Paragraph{voice.say("ending.as_written")});
  append(document, exercises);
  return document;
}

}  // namespace perceptrace
