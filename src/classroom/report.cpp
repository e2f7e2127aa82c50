#include "classroom/report.hpp"

#include "message/text.hpp"
#include "tell/narrator.hpp"

namespace perceptrace {
namespace {

void write_first_error(const Exercise& exercise, const Marks::Fault& fault, const Language& say,
                       TextLayout& layout) {
  const Voice voice(exercise.lesson, say);
  const Step& step = exercise.steps[fault.step];
  const std::string column = exercise.column_names()[fault.cell];
  const Decimal right = exercise.as_written(fault.cell, fault.right);
  const std::string where =
      say("grade.where", fault.step + 1, step.at.epoch, step.at.row + 1, column);
  layout.hanging("  ", fault.written ? say("grade.first_error", where,
                                           exercise.as_written(fault.cell, *fault.written), right)
                                     : say("grade.first_blank", where, right));
  Narrator narrator(voice, {.pace = Pace::stepping, .knows_why = true});
  layout.notes("    ", width(say("label.forward")) + 2, narrator.notes(step));
  if (exercise.drill.learner.batch && fault.cell >= first_weight_cell)
    layout.hanging("    ", say("story.batch"));
}

Document class_summary(const std::vector<Graded>& all, const Cells& absent, const Language& say) {
  std::size_t read = 0;
  std::size_t full = 0;
  std::size_t points = 0;
  std::size_t most = 0;
  std::size_t unexplained = 0;
  std::map<std::string, std::size_t> by_cause;
  for (const Graded& one : all) {
    if (one.unreadable) continue;
    ++read;
    full += one.marks.score == one.max_score ? 1 : 0;
    points += one.marks.score;
    most += one.max_score;
    unexplained += one.marks.score < one.max_score && one.marks.causes.empty() ? 1 : 0;
    for (const std::string& cause : one.marks.causes) ++by_cause[cause];
  }
  std::vector<std::pair<std::string, std::size_t>> ranked(by_cause.begin(), by_cause.end());
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });

  Bullets facts;
  if (read > 0) facts.items.push_back(say("grade.class", read, percent(points, most), full));
  if (unexplained > 0) facts.items.push_back(say("grade.unexplained", unexplained));
  if (read < all.size()) facts.items.push_back(say("grade.unread", all.size() - read));
  std::map<std::string, int> files_by_id;
  Cells twice;
  for (const Graded& one : all) {
    if (!one.id.empty() && ++files_by_id[one.id] == 2) twice.push_back(one.id);
  }
  if (!twice.empty()) facts.items.push_back(say("grade.twice", printable(listed(twice, 30))));
  if (!absent.empty())
    facts.items.push_back(say("grade.absent", absent.size(), printable(listed(absent, 30))));
  Document document = {Heading{say("grade.heading")}, facts};
  Table causes{{say("grade.cause"), say("grade.students"), say("grade.meaning")}, {}, true};
  for (const auto& [cause, count] : ranked)
    causes.rows.push_back({cause, shown(count), cause_feedback(cause, say)});
  if (!ranked.empty()) document.emplace_back(causes);
  return document;
}

}  // namespace

std::string feedback_of(const Graded& one) {
  return one.unreadable ? as_text({Bullets{{*one.unreadable}}}) : one.feedback;
}

std::string cause_feedback(std::string_view cause, const Language& say) {
  return say("cause." + replaced(cause, "-", "_"));
}

Graded graded(const Exercise& exercise, const Submission& submission, const Scheme& scheme,
              const Language& say) {
  Graded one;
  one.max_score = scheme.most_points(exercise);
  const Marks& marks = one.marks = mark(exercise, submission, scheme);
  TextLayout layout(one.feedback, Colour::off);
  if (!marks.first_error) {
    layout.hanging("  ", say(marks.followed > 0 ? "grade.all_follow" : "grade.all_right"));
    return one;
  }
  one.first_column = exercise.column_names()[marks.first_error->cell];
  write_first_error(exercise, *marks.first_error, say, layout);
  if (marks.causes.size() > 1) layout.hanging("  ", say("grade.several"));
  for (const std::string& cause : marks.causes)
    layout.hanging("  ", say("grade.because", cause, cause_feedback(cause, say)));
  if (marks.followed > 0) layout.hanging("  ", say("grade.followed", marks.followed));
  if (marks.blank > 0) layout.hanging("  ", say("grade.blank", marks.blank));
  Cells absent;
  for (const std::size_t cell : submission.absent_columns) {
    if (scheme.marked[cell]) absent.push_back(exercise.column_names()[cell]);
  }
  if (!absent.empty()) layout.hanging("  ", say("grade.no_column", listed(absent)));
  if (marks.zero_lines > 0) layout.hanging("  ", say("grade.zeros", marks.zero_lines));
  if (marks.shortcut) layout.hanging("  ", say("grade.shortcut", *marks.shortcut + 1));
  return one;
}

std::string report_text(const std::vector<Graded>& all, const Cells& absent, const Language& say,
                        Colour colour) {
  std::string text;
  TextLayout layout(text, colour);
  for (const Graded& one : all) {
    if (!text.empty()) text += '\n';
    const std::string who =
        printable(one.name.empty() ? one.file : one.file + " (" + one.name + ")");
    layout.strong(one.unreadable ? say("grade.unreadable", who)
                                 : say("grade.score", who, one.marks.score, one.max_score));
    text += feedback_of(one);
  }
  if (all.size() > 1 || !absent.empty()) {
    text += '\n';
    layout.document(class_summary(all, absent, say));
  }
  return text;
}

Json report_json(const std::vector<Graded>& all) {
  Json list = Json::list();
  for (const Graded& one : all) {
    Json first;
    if (const auto& fault = one.marks.first_error) {
      first = Json::object()
                  .set("step", Json::number(fault->step + 1))
                  .set("column", Json::string(one.first_column));
    }
    Json& entry = list.items.emplace_back(Json::object());
    entry.set("file", Json::string(one.file))
        .set("score", Json::number(one.marks.score))
        .set("max_score", Json::number(one.max_score))
        .set("first_error", first)
        .set("causes", Json::strings(one.marks.causes));
    if (!one.id.empty()) entry.set("id", Json::string(one.id));
    if (one.unreadable) entry.set("error", Json::string(*one.unreadable));
  }
  return Json::object().set("submissions", std::move(list));
}

Table report_gradebook(const std::vector<Graded>& all) {
  Table table{{"file", "id", "name", "score", "max_score", "first_error_step", "first_error_column",
               "causes", "error"},
              {}};
  for (const Graded& one : all) {
    // An unread file gets no score, so that a gradebook cannot take it for a zero.
    table.rows.push_back(
        {one.file, one.id, one.name, one.unreadable ? "" : shown(one.marks.score),
         shown(one.max_score), one.marks.first_error ? shown(one.marks.first_error->step + 1) : "",
         one.first_column, joined(one.marks.causes, " "), one.unreadable.value_or("")});
  }
  return table;
}

}  // namespace perceptrace
