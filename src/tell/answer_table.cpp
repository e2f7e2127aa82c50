#include "tell/answer_table.hpp"

#include "tell/layer_tables.hpp"
#include "tell/story.hpp"
#include "trace/scoring.hpp"

namespace perceptrace {

Table answer_table(const Voice& voice, const Dataset& data, const std::vector<Result>& results) {
  const Lesson& lesson = voice.lesson;
  const bool is_held_out = &data != &lesson.data;
  Table table = row_table(voice, data, data.rows());
  for (const Result& result : results) {
    if (result.stop == Stop::diverged) continue;
    table.head.push_back(voice.model(result.model));
    const Model& model = lesson.models[result.model];
    const Matrix answers = answers_of(lesson, model, kept_by(result), data.x).cells;
    const auto& wrong_rows = is_held_out ? result.trial->held_out.wrong_rows : result.wrong_rows;
    for (std::size_t row = 0; row < data.rows(); ++row) {
      const bool wrong = std::binary_search(wrong_rows.begin(), wrong_rows.end(), row);
      std::string answer = shown(answers.at(row, 0));
      if (model.picks_class) {
        answer = voice.target(answers.at(row, 0));
      } else if (model.has_layers()) {
        answer = listed(unit_outputs(voice, model, result.parameters, data.x.row(row)).back(),
                        Voice::many);
      } else if (wrong && model.at_zero == AtZero::mistake) {  // A tie's answer goes by the target.
        answer = shown(data.target_for(1 - data.class_of(row), lesson.labels));
      }
      table.rows[row].push_back(answer + (!data.labelled ? "" : wrong ? " ✗" : " ✓"));
    }
  }
  return table;
}

}  // namespace perceptrace
