#include "marking/report.hpp"

#include "message/text.hpp"

namespace perceptrace {
namespace {

std::string as_percent(double share) {
  return shown(Decimal::shortest(share * 100).rounded(1).trimmed()) + "%";
}

/// The mean mark, overall and in each skill.
Words means(const std::vector<Graded>& all, const Language& say) {
  std::size_t read = 0;
  std::size_t full = 0;
  double total = 0;
  std::map<Skill, std::pair<double, double>> by_skill;  // the sum of shares, and their count
  for (const Graded& one : all) {
    if (one.unreadable) continue;
    ++read;
    full += one.marks.score == one.max_score ? 1 : 0;
    total += one.marks.score.to_double() / one.max_score.to_double();
    for (const Marks::ForSkill& each : one.marks.skills) {
      by_skill[each.skill].first += each.share;
      ++by_skill[each.skill].second;
    }
  }
  if (read == 0) return {};
  Words sentences = {say("grade.class", read, as_percent(total / static_cast<double>(read)), full)};
  Words skills;
  for (const auto& [skill, sums] : by_skill)
    skills.push_back(skill_name(skill, say) + " " + as_percent(sums.first / sums.second));
  if (skills.size() > 1)
    sentences.push_back(say("grade.by_skill", joined(skills, say("graph.remarks"))));
  return sentences;
}

Document class_summary(const std::vector<Graded>& all, const Cells& absent, const Language& say) {
  std::size_t unread = 0;
  std::size_t unexplained = 0;
  std::map<std::string, std::size_t> by_cause;
  for (const Graded& one : all) {
    unread += one.unreadable ? 1 : 0;
    unexplained +=
        one.marks.wrong > 0 && one.marks.score < one.max_score && one.marks.findings.empty() ? 1
                                                                                             : 0;
    for (const std::string& cause : one.marks.causes()) ++by_cause[cause];
  }
  std::vector<std::pair<std::string, std::size_t>> ranked(by_cause.begin(), by_cause.end());
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });

  Bullets facts{means(all, say)};
  if (unexplained > 0) facts.items.push_back(say("grade.unexplained", unexplained));
  if (unread > 0) facts.items.push_back(say("grade.unread", unread));
  for (const std::string& sentence : other_exercises(all, say)) facts.items.push_back(sentence);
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

Words other_exercises(const std::vector<Graded>& all, const Language& say) {
  Words sentences;
  for (const Graded& one : all) {
    if (one.answers_another)
      sentences.push_back(
          one.belongs_to.empty()
              ? say("grade.file_answers_another", printable(one.file))
              : say("grade.file_belongs_to", printable(one.file), printable(one.belongs_to)));
  }
  return sentences;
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
        .set("causes", Json::strings(one.marks.causes()));
    Json skills = Json::object();
    for (const Marks::ForSkill& each : one.marks.skills) {
      skills.set(skill_names.at(static_cast<std::size_t>(each.skill)),
                 Json::object()
                     .set("score", Json::number(each.score))
                     .set("max_score", Json::number(each.out_of)));
    }
    entry.set("skills", std::move(skills));
    if (one.answers_another) entry.set("another_exercise", Json::boolean(true));
    if (!one.belongs_to.empty()) entry.set("belongs_to", Json::string(one.belongs_to));
    if (!one.id.empty()) entry.set("id", Json::string(one.id));
    if (one.unreadable) entry.set("error", Json::string(*one.unreadable));
  }
  return Json::object().set("submissions", std::move(list));
}

Table report_gradebook(const std::vector<Graded>& all) {
  Table table{{"file", "id", "name", "score", "max_score", "first_error_step", "first_error_column",
               "causes", "error", "belongs_to"},
              {}};
  table.head.insert(table.head.end(), skill_names.begin(), skill_names.end());
  for (const Graded& one : all) {
    // An unread file gets no score, so that a gradebook cannot take it for a zero.
    table.rows.push_back({one.file, one.id, one.name, one.unreadable ? "" : shown(one.marks.score),
                          shown(one.max_score),
                          one.marks.first_error ? shown(one.marks.first_error->step + 1) : "",
                          one.first_column, joined(one.marks.causes(), " "),
                          one.unreadable.value_or(""), one.belongs_to});
    Cells& row = table.rows.back();
    const std::size_t first_skill = row.size();
    row.resize(table.head.size());
    for (const Marks::ForSkill& each : one.marks.skills)
      row[first_skill + static_cast<std::size_t>(each.skill)] = shown(each.score);
  }
  return table;
}

}  // namespace perceptrace
