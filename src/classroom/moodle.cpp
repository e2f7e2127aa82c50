#include "classroom/moodle.hpp"

#include "classroom/form.hpp"
#include "classroom/task.hpp"
#include "exercise/foresight.hpp"
#include "format/html_layout.hpp"
#include "format/svg.hpp"
#include "marking/feedback.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

/// A wrong value for a cell, and the misconceptions that lead to it.
using WrongAnswers = std::map<Decimal, std::vector<std::string_view>>;

/// By step and box. Only the step where a misconception first shows is telling: after that, almost
/// any value could come from almost any cause.
std::map<std::pair<std::size_t, std::size_t>, WrongAnswers> predictable_answers(
    const Exercise& exercise) {
  std::map<std::pair<std::size_t, std::size_t>, WrongAnswers> all;
  for (const auto& [wrong, step, values] : first_signs(exercise)) {
    for (const auto& [box, value] : values)
      all[{step, box}][exercise.for_key(box, value)].push_back(wrong->cause);
  }
  return all;
}

/// {1:NUMERICAL:=right:tolerance~%0%wrong:tolerance#feedback}
std::string gap(const std::string& right, const std::string& tolerance, const WrongAnswers& wrong,
                const Language& say) {
  std::string text = "{1:NUMERICAL:=" + right + tolerance;
  for (const auto& [value, causes] : wrong) {
    Cells sentences;
    for (const std::string_view cause : causes) sentences.push_back(cause_feedback(cause, say));
    std::string feedback = replaced(
        replaced(joined(sentences, " " + say("worksheet.or") + " "), "<", "&lt;"), ">", "&gt;");
    for (const char* mark : {"\\", "}", "#", "~", "/", "\""})
      feedback = replaced(feedback, mark, std::string("\\") + mark);
    text += "~%0%" + value.str() + tolerance + "#" + feedback;
  }
  return text + "}";
}

std::string as_markup(const std::string& text) {
  return replaced(escape_markup(text), "{", "&#123;");
}

/// Moodle has no style sheet of ours to set a label apart from its text.
Document with_colons(Document document) {
  for (auto& block : document) {
    auto* definitions = std::get_if<Definitions>(&block);
    if (definitions == nullptr) continue;
    for (auto& [term, lines] : definitions->entries) {
      for (Definitions::Line& line : lines) {
        if (!trimmed(line.label).empty()) line.label += ": ";
      }
    }
  }
  return document;
}

}  // namespace

std::string moodle_question(const Exercise& exercise, const std::string& name,
                            const Language& say) {
  // A brace in a lesson's own words would open a gap.
  std::string html = replaced(html_fragment(with_colons(task(exercise, say))), "{", "&#123;");
  Form form = form_of(exercise);
  for (Cells& row : form.key.rows) std::transform(row.begin(), row.end(), row.begin(), as_markup);
  form.key = in_words(form.key, say);
  std::transform(form.key.head.begin(), form.key.head.end(), form.key.head.begin(), as_markup);
  auto wrong = predictable_answers(exercise);
  // Rounded values that are carried on drift from the key by a unit or two of their last place.
  const std::string tolerance = exercise.is_exact ? ":0.000001" : ":0.00025";
  for (const auto& [line, column, step, box] : form.gaps) {
    std::string& cell = form.key.rows[line][column];
    cell = gap(cell, tolerance, box ? wrong[{step, *box}] : WrongAnswers(), say);
  }
  html += "<table><tr><th>" + joined(form.key.head, "</th><th>") + "</th></tr>\n";
  for (const Cells& row : form.key.rows)
    html += "<tr><td>" + joined(row, "</td><td>") + "</td></tr>\n";
  return "<question type=\"cloze\">\n<name><text>" + escape_markup(printable(name)) +
         "</text></name>\n<questiontext format=\"html\"><text><![CDATA[" + html +
         "</table>]]></text></questiontext>\n</question>\n";
}

std::string moodle_quiz(const std::string& category, const std::string& questions) {
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<quiz>\n<question "
         "type=\"category\"><category><text>$course$/top/" +
         escape_markup(replaced(printable(category), "/", "//")) +
         "</text></category></question>\n" + questions + "</quiz>\n";
}

}  // namespace perceptrace
