#include "classroom/gradescope.hpp"

#include <set>

namespace perceptrace {
namespace {

std::string text_in(const Json& object, std::string_view key) {
  const Json* member = object.find(key);
  return member != nullptr ? std::string(trimmed(member->text)) : "";
}

Json results(const Decimal& score, const std::string& notice, Json tests) {
  return Json::object()
      .set("score", Json::number(score))
      .set("output", Json::string(notice))
      .set("output_format", Json::string("text"))
      .set("test_output_format", Json::string("text"))
      .set("stdout_visibility", Json::string("hidden"))
      .set("tests", std::move(tests));
}

}  // namespace

std::size_t submitter(const Json& metadata, const std::vector<Student>& students) {
  const Json* users = metadata.find("users");
  if (users == nullptr || users->items.size() != 1) throw Error(message("grade.not_one_submitter"));
  const Json& user = users->items[0];
  std::set<std::size_t> pointed_to;
  const auto follow = [&](const char* key, std::string Student::*field) {
    const std::string given = text_in(user, key);
    const std::string wanted = folded(field == &Student::id ? safe_id(given) : given);
    std::vector<std::size_t> found;
    for (std::size_t i = 0; !wanted.empty() && i < students.size(); ++i) {
      if (folded(students[i].*field) == wanted) found.push_back(i);
    }
    if (found.size() == 1) pointed_to.insert(found[0]);
    return found.size() == 1;
  };
  // Gradescope's own "id" is no roster's. A short student id may match one by chance, and a name is
  // the student's own to change, so a name counts only where nothing surer does.
  const bool by_id = follow("sid", &Student::id) && text_in(user, "sid").size() > 3;
  const bool by_email = follow("email", &Student::email) || follow("email", &Student::id);
  if (!by_id && !by_email && !follow("name", &Student::name)) follow("name", &Student::id);
  if (pointed_to.size() == 1) return *pointed_to.begin();
  throw Error(message(pointed_to.empty() ? "grade.not_on_roster" : "grade.two_on_roster",
                      text_in(user, "name"), text_in(user, "email")));
}

Json gradescope_results(const std::vector<Graded>& all, const Language& say) {
  Json tests = Json::list();
  Words notices;
  Decimal score;  // Gradescope marks one student at a time, whose best file counts.
  for (const Graded& one : all) {
    const std::string name = one.file.substr(one.file.rfind('/') + 1);
    const bool passed = !one.unreadable && one.marks.score == one.max_score;
    score = std::max(score, one.marks.score);
    notices.push_back(one.unreadable ? say("grade.unreadable", printable(name))
                                     : say("grade.received", printable(name)));
    tests.items.push_back(
        Json::object()
            .set("name", Json::string(name))
            .set("name_format", Json::string("text"))
            .set("score", Json::number(one.marks.score))
            .set("max_score", Json::number(one.max_score))
            .set("status", Json::string(passed ? "passed" : "failed"))
            .set("output", Json::string(feedback_of(one)))
            .set("output_format", Json::string("text"))
            .set("visibility", Json::string(one.unreadable ? "visible" : "after_published")));
  }
  return results(score, joined(notices, "\n"), std::move(tests));
}

Json gradescope_failure(const std::string& problem, const Language& say) {
  return results(0, say("grade.nothing_marked", problem), Json::list());
}

}  // namespace perceptrace
