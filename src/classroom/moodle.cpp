#include "classroom/moodle.hpp"

#include "classroom/replay.hpp"
#include "classroom/report.hpp"
#include "classroom/worksheet.hpp"
#include "format/html_layout.hpp"
#include "format/svg.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

/// A wrong value for a cell, and the misconceptions that lead to it.
using WrongAnswers = std::map<Decimal, std::vector<std::string_view>>;

/// For each step and cell. Only the step where a misconception first shows is telling: after that,
/// almost any value could come from almost any cause.
std::vector<std::vector<WrongAnswers>> predictable_answers(const Exercise& exercise) {
  std::vector<std::vector<WrongAnswers>> all(exercise.key.size(),
                                             std::vector<WrongAnswers>(exercise.cells()));
  std::string_view last;
  for (const Misconception* wrong : exercise.misconceptions()) {
    const std::string_view cause = wrong->cause;
    if (cause == "float-rounding" || cause == last) continue;
    last = cause;
    Replay replay(exercise.drill, *wrong);
    bool has_shown = false;
    for (std::size_t step = 0; step < all.size() && !has_shown; ++step) {
      const StepCells cells = replay.next();
      for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        if (cells[cell] == exercise.key[step][cell]) continue;
        std::vector<std::string_view>& causes =
            all[step][cell][exercise.as_written(cell, cells[cell])];
        if (std::find(causes.begin(), causes.end(), cause) == causes.end()) causes.push_back(cause);
        has_shown = true;
      }
    }
  }
  return all;
}

/// {1:NUMERICAL:=right:tolerance~%0%wrong:tolerance#feedback}
std::string gap(const Decimal& right, const WrongAnswers& wrong, const Language& say) {
  const std::string tolerance = ":0.000001";
  std::string text = "{1:NUMERICAL:=" + right.str() + tolerance;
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
  const Table table = key_table(exercise);
  const auto wrong = predictable_answers(exercise);
  const std::size_t given = table.head.size() - exercise.cells();
  html += "<table><tr><th>" + joined(table.head, "</th><th>") + "</th></tr>\n";
  for (std::size_t step = 0; step < table.rows.size(); ++step) {
    Cells row = table.rows[step];
    for (std::size_t cell = 0; cell < exercise.cells(); ++cell) {
      row[given + cell] =
          gap(exercise.as_written(cell, exercise.key[step][cell]), wrong[step][cell], say);
    }
    html += "<tr><td>" + joined(row, "</td><td>") + "</td></tr>\n";
  }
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
