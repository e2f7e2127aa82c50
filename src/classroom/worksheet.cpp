#include "classroom/worksheet.hpp"

#include "classroom/class_set.hpp"
#include "classroom/form.hpp"
#include "classroom/task.hpp"
#include "exercise/foresight.hpp"
#include "format/csv_layout.hpp"
#include "format/html_layout.hpp"
#include "format/latex_layout.hpp"
#include "format/markdown_layout.hpp"
#include "marking/feedback.hpp"

namespace perceptrace {
namespace {

std::string title_of(const Exercise& exercise, const Language& say) {
  return printable(exercise.lesson.title.in(say.code()));
}

Document sheet(std::string title, std::string opening, const Exercise& exercise,
               const Language& say) {
  Document document = {Heading{std::move(title), 1}, Paragraph{std::move(opening)}};
  append(document, task(exercise, say));
  std::get<Bullets>(document.back()).items.push_back(marks_sentence(exercise, say));
  document.emplace_back(in_words(form_of(exercise).blank(), say));
  return document;
}

std::string presented(const Document& document, const std::string& paper, const Language& say) {
  if (paper.ends_with(".html"))
    return html_file(say.code(), std::get<Heading>(document[0]).text, html_fragment(document));
  return paper.ends_with(".tex") ? as_latex(document) : as_markdown(document);
}

/// What a table has where it first leaves the key: "w1 = 0.4, b = 0".
std::string cells_of(const Sign& sign, const Exercise& exercise, const Scheme& scheme) {
  constexpr std::size_t most_cells = 3;
  Words cells;
  for (const auto& [box, value] : sign.values) {
    if (scheme.marked[box] && cells.size() < (exercise.is_long() ? 1 : most_cells))
      cells.push_back(printable(exercise.heading(exercise.boxes[box])) + " = " +
                      shown(exercise.for_key(box, value)));
  }
  return joined(cells, ", ");
}

/// How to know each misconception at a glance, and what it costs.
Table signs_table(const Exercise& exercise, const Language& say) {
  const Scheme scheme(exercise);
  Table table{{say("exam.step"), say("exam.has"), say("exam.costs"), say("exam.tell")}, {}, true};
  std::vector<Sign> signs = first_signs(exercise);
  std::stable_sort(signs.begin(), signs.end(), [](const Sign& a, const Sign& b) {
    return std::pair(a.step, a.values[0].first) < std::pair(b.step, b.values[0].first);
  });
  for (const Sign& sign : signs) {
    const Misconception& wrong = *sign.wrong;
    const auto own = std::find_if(scheme.shares.begin(), scheme.shares.end(),
                                  [&](const auto& each) { return each.first == wrong.skill; });
    const auto& [skill, share] = own != scheme.shares.end() ? *own : scheme.shares.back();
    const std::string feedback = cause_feedback(wrong.cause, say);
    const std::size_t stop = std::min(feedback.find(". "), feedback.find("。"));
    table.rows.push_back({shown(sign.step + 1), cells_of(sign, exercise, scheme),
                          shown(scheme.marks_for(share * scheme.cost_of(wrong))) + " (" +
                              skill_name(skill, say) + ")",
                          feedback.substr(0, stop)});
  }
  std::erase_if(table.rows, [](const Cells& row) { return row[1].empty(); });
  return table;
}

/// What one wrong line costs, in each skill.
std::string slips_sentence(const Exercise& exercise, const Language& say) {
  const Scheme scheme(exercise);
  Words costs;
  for (const auto& [skill, share] : scheme.shares) {
    const std::size_t lines = std::max<std::size_t>(scheme.lines_calling_for(skill, exercise), 1);
    costs.push_back(say("exam.lines", skill_name(skill, say), lines,
                        quotient(Decimal::shortest(share) * scheme.out_of, lines, 2).trimmed()));
  }
  return say("exam.slips", joined(costs, say("graph.remarks")));
}

}  // namespace

std::string paper_text(const std::string& paper, const Exercise& exercise, const Student& student,
                       const Language& say) {
  if (paper == blank_paper(student)) return as_csv(form_of(exercise).blank());
  if (paper == key_paper(student)) return as_csv(form_of(exercise).key);
  const std::string who =
      student.name.empty() ? student.id : student.name + " (" + student.id + ")";
  return presented(sheet(say("worksheet.title", title_of(exercise, say)),
                         say("worksheet.for", printable(who), student.id + ".csv"), exercise, say),
                   paper, say);
}

void Exam::add_version(const Exercise& exercise, const std::string& version, const Language& say) {
  const Ask ask = exercise.question.ask;
  append(questions_, sheet(say("exam.title", title_of(exercise, say), version), say("exam.name"),
                           exercise, say));
  append(scheme_,
         {Heading{say("exam.scheme", title_of(exercise, say), version), 1},
          Paragraph{marks_sentence(exercise, say)},
          Paragraph{ask == Ask::design ? say("exam.design", exercise.lesson.inputs.size() + 2)
                                       : slips_sentence(exercise, say)},
          in_words(form_of(exercise).key, say)});
  if (ask >= Ask::final) return;
  append(scheme_, {Paragraph{say("exam.signs")}, signs_table(exercise, say)});
}

std::string Exam::paper_text(const std::string& paper, const Language& say) const {
  return presented(paper.starts_with("exam") ? questions_ : scheme_, paper, say);
}

}  // namespace perceptrace
