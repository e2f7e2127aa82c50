#include "tell/comparisons.hpp"

namespace perceptrace {
namespace {

/// A line of the table that compares runs. What does not apply to a run is empty.
struct Compared {
  std::string run, model, stop, epochs, mistakes, rows_wrong, test, margin, bound, weights, bias,
      loss;

  Cells cells() const {
    return {run,  model,  stop,  epochs,  mistakes, rows_wrong,
            test, margin, bound, weights, bias,     loss};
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
  if (const auto& trial = result.trial) {
    row.test = lesson.data.labelled ? shown(trial->held_out.wrong_rows.size())
                                    : voice.rounded(trial->held_out.error);
  }
  if (const auto* separation = proof && lesson.prove ? std::get_if<Separation>(&*proof) : nullptr) {
    const Perceptron* learner = model.kind->perceptron();
    row.margin = shown(separation->margin.significant(3));
    if (learner != nullptr && coverage(*learner) == Coverage::covered)
      row.bound = shown(separation->bound);
  } else if (model.is_line()) {
    const Line line = line_of(result.parameters);
    Line brief{{}, line.bias.significant(6)};
    for (const Decimal& weight : line.weights) brief.weights.push_back(weight.significant(6));
    row.weights = (brief.weights == line.weights ? "" : "≈ ") + tuple(brief.weights);
    row.bias = (brief.bias == line.bias ? "" : "≈ ") + shown(brief.bias);
  } else if (!lesson.data.labelled && model.shape.layers() == 1 && model.shape.outputs() == 1) {
    const std::vector<double> all = result.parameters.all_real();
    append_list(row.weights = "(", all.size() - 1, ", ",
                [&](std::size_t i) { row.weights += voice.rounded(all[i]); });
    row.weights += ")";
    row.bias = voice.rounded(all.back());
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

}  // namespace

Document comparisons(const Voice& voice, const Outcome& outcome) {
  Table table;
  for (const char* key :
       {"term.run", "term.model", "term.stop", "term.epochs", "term.mistakes", "term.rows_wrong",
        voice.lesson.data.labelled ? "term.test_wrong" : "term.test_error", "term.margin",
        "term.bound", "term.weights", "term.bias", "term.last_loss"}) {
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

}  // namespace perceptrace
