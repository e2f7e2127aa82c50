#include "tell/prediction_report.hpp"

#include "format/csv_layout.hpp"
#include "message/text.hpp"
#include "tell/left_out.hpp"

namespace perceptrace {

std::string PredictionReport::answer(std::size_t model, std::size_t row, std::size_t output) const {
  const Decimal value = found_.answers[model].at(row, output);
  const Cells& classes = voice_.lesson.data.class_names;
  if (classes.empty()) return value.str();
  const std::size_t number = voice_.lesson.data.class_in(value);
  const bool is_undecided = value != voice_.lesson.data.target_for(number, voice_.lesson.labels);
  return is_undecided ? voice_.say("choice.undecided") : classes[number];
}

Cells PredictionReport::answer_heads() const {
  Cells heads;
  for (std::size_t model = 0; model < found_.answers.size(); ++model) {
    for (std::size_t i = 0; i < outputs(); ++i) {
      heads.push_back(voice_.model(model) + (outputs() > 1 ? ": " + voice_.outputs()[i] : ""));
    }
  }
  return heads;
}

PredictionReport::Score PredictionReport::score(std::size_t model) const {
  Score score;
  for (std::size_t row = 0; row < found_.rows.size(); ++row) {
    if (!found_.targets[row]) continue;
    const std::vector<Decimal> given = found_.answers[model].row(row);
    ++score.scored;
    score.right += given == *found_.targets[row] ? 1 : 0;
    for (std::size_t i = 0; !voice_.lesson.data.labelled && i < given.size(); ++i) {
      const Decimal miss = given[i] - (*found_.targets[row])[i];
      score.squared_error += (miss * miss).significant(20);
    }
  }
  return score;
}

Table PredictionReport::answers() const {
  std::vector<std::size_t> columns = found_.input_columns;
  if (columns.size() > Voice::many) columns.resize(3);
  columns.insert(columns.end(), found_.target_columns.begin(), found_.target_columns.end());
  Table table{{voice_.say("term.row")}, {}};
  for (const std::size_t column : columns) table.head.push_back(printable(table_.names()[column]));
  for (const std::string& head : answer_heads()) table.head.push_back(head);

  Row cells;
  for (std::size_t row = 0; row < found_.rows.size(); ++row) {
    table_.read(found_.rows[row], cells);
    Cells& line = table.rows.emplace_back(Cells{shown(found_.rows[row] + 1)});
    for (const std::size_t column : columns) line.push_back(printable(cells[column]));
    for (std::size_t model = 0; model < found_.answers.size(); ++model) {
      for (std::size_t i = 0; i < outputs(); ++i) {
        const auto& target = found_.targets[row];
        const bool marked = target && voice_.lesson.data.labelled;
        const char* mark = !marked                                            ? ""
                           : (*target)[i] == found_.answers[model].at(row, i) ? " ✓"
                                                                              : " ✗";
        line.push_back(printable(answer(model, row, i)) + mark);
      }
    }
  }
  return table;
}

std::string PredictionReport::csv() const {
  std::string text;
  Cells line = table_.names();
  for (const std::string& head : answer_heads()) line.push_back(head);
  append_csv(text, line);
  Row cells;
  for (std::size_t row = 0, whole = 0; row < table_.rows(); ++row) {
    table_.read(row, cells);
    line.assign(cells.begin(), cells.end());
    const bool answered = whole < found_.rows.size() && found_.rows[whole] == row;
    for (std::size_t model = 0; model < found_.answers.size(); ++model) {
      for (std::size_t i = 0; i < outputs(); ++i)
        line.push_back(answered ? answer(model, whole, i) : "");
    }
    whole += answered ? 1 : 0;
    append_csv(text, line);
  }
  return text;
}

Json PredictionReport::json() const {
  const Lesson& lesson = voice_.lesson;
  Json rows = Json::list();
  for (const std::size_t row : found_.rows) rows.items.push_back(Json::number(row + 1));
  Json models = Json::list();
  for (std::size_t model = 0; model < found_.answers.size(); ++model) {
    Json all = Json::list();
    for (std::size_t row = 0; row < found_.rows.size(); ++row) {
      const std::vector<Decimal> given = found_.answers[model].row(row);
      all.items.push_back(!lesson.data.class_names.empty() && given.size() == 1
                              ? Json::string(answer(model, row, 0))
                          : given.size() == 1 ? Json::number(given[0])
                                              : Json::numbers(given));
    }
    Json& entry = models.items.emplace_back(Json::object());
    entry.set("model", Json::string(lesson.models[model].name)).set("predictions", std::move(all));
    if (const Score marks = score(model); marks.scored > 0 && lesson.data.labelled) {
      entry.set("right", Json::number(marks.right)).set("scored", Json::number(marks.scored));
    }
  }
  return std::move(Json::object().set("rows", std::move(rows)).set("models", std::move(models)));
}

Cells PredictionReport::summary() const {
  const Language& say = voice_.say;
  Cells lines;
  for (std::size_t model = 0; model < found_.answers.size(); ++model) {
    const Score marks = score(model);
    const std::size_t scored = marks.scored;
    if (scored == 0) continue;
    const Decimal typical = square_root(ratio(marks.squared_error, scored * outputs(), 12), 4);
    lines.push_back(
        voice_.lesson.data.labelled
            ? say("predict.accuracy", voice_.model(model),
                  say("ending.accuracy", marks.right, scored, percent(marks.right, scored)))
            : say("predict.error", voice_.model(model), typical, scored));
  }
  for (const std::string& line : omissions()) lines.push_back(line);
  return lines;
}

Cells PredictionReport::omissions() const {
  const Language& say = voice_.say;
  Cells lines = left_out(found_.left_out, say);
  const auto unscored = std::count(found_.targets.begin(), found_.targets.end(), std::nullopt);
  if (!found_.target_columns.empty() && unscored > 0)
    lines.push_back(say("predict.unscored", unscored));
  if (!found_.unseen.empty())
    lines.push_back(
        say("predict.unseen", printable(listed({found_.unseen.begin(), found_.unseen.end()}))));
  return lines;
}

}  // namespace perceptrace
