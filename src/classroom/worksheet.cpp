#include "classroom/worksheet.hpp"

#include "classroom/class_set.hpp"
#include "format/csv_layout.hpp"
#include "format/html_layout.hpp"
#include "format/latex_layout.hpp"
#include "format/markdown_layout.hpp"
#include "message/text.hpp"
#include "tell/conventions.hpp"
#include "tell/story.hpp"

namespace perceptrace {

Table key_table(const Exercise& exercise) {
  Table table;
  table.key_columns = 2;
  table.head = {"epoch", "row"};
  for (std::size_t i = 1; i <= exercise.lesson.inputs.size(); ++i)
    table.head.push_back("x" + std::to_string(i));
  table.head.emplace_back("target");
  for (const std::string& name : exercise.column_names()) table.head.push_back(name);
  for (std::size_t step = 0; step < exercise.steps.size(); ++step) {
    const Visit& at = exercise.steps[step].at;
    Cells& row = table.rows.emplace_back(Cells{shown(at.epoch), shown(at.row + 1)});
    for (const Decimal& x : exercise.x(step)) row.push_back(x.str());
    row.push_back(std::to_string(exercise.drill.targets[at.row]));
    for (std::size_t cell = 0; cell < exercise.cells(); ++cell)
      row.push_back(exercise.as_written(cell, exercise.key[step][cell]).str());
  }
  return table;
}

Table blank_table(const Exercise& exercise) {
  Table table = key_table(exercise);
  table.to_fill_in = true;
  for (Cells& row : table.rows)
    std::fill(row.end() - static_cast<std::ptrdiff_t>(exercise.cells()), row.end(), "");
  return table;
}

Document task(const Exercise& exercise, const Language& say) {
  const Voice voice(exercise.lesson, say);
  Document document = {row_table(voice, exercise.lesson.data.rows())};
  append(document, conventions(voice, View()));
  Bullets steps{
      {say("worksheet.inputs", voice.inputs_key()),
       say(exercise.wording() == Wording::bias ? "worksheet.fill" : "worksheet.fill_threshold")}};
  if (exercise.drill.learner.batch) steps.items.push_back(say("worksheet.batch"));
  steps.items.push_back(say("worksheet.exact"));
  document.emplace_back(steps);
  return document;
}

Document worksheet(const Exercise& exercise, const Student& student, const Language& say) {
  const std::string who =
      student.name.empty() ? student.id : student.name + " (" + student.id + ")";
  Document document = {
      Heading{say("worksheet.title", Voice(exercise.lesson, say).prose(exercise.lesson.title)), 1},
      Paragraph{say("worksheet.for", printable(who), student.id + ".csv")}};
  append(document, task(exercise, say));
  document.emplace_back(blank_table(exercise));
  return document;
}

std::string paper_text(const std::string& paper, const Exercise& exercise, const Student& student,
                       const Language& say) {
  if (paper == blank_paper(student)) return as_csv(blank_table(exercise));
  if (paper == key_paper(student)) return as_csv(key_table(exercise));
  const Document sheet = worksheet(exercise, student, say);
  if (paper.ends_with(".html"))
    return html_file(say.code(), std::get<Heading>(sheet[0]).text, html_fragment(sheet));
  return paper.ends_with(".tex") ? as_latex(sheet) : as_markdown(sheet);
}

}  // namespace perceptrace
