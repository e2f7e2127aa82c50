#include "classroom/class_set.hpp"

#include <algorithm>

#include "lesson/read_lesson.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

Words extensions_of(const Words& formats) {
  Words extensions;
  for (const auto& [format, extension] :
       {std::pair("html", ".html"), {"latex", ".tex"}, {"markdown", ".md"}}) {
    if (has(formats, format)) extensions.emplace_back(extension);
  }
  return extensions;
}

}  // namespace

std::vector<Student> ClassSet::students() const {
  std::vector<Student> all;
  for (const Member& member : members) all.push_back(member.student);
  return all;
}

std::set<std::string> ClassSet::endings() const {
  std::set<std::string> all;
  for (const Member& member : members) all.insert(member.ending);
  return all;
}

int ClassSet::last_batch() const {
  int last = 1;
  for (const Member& member : members) last = std::max(last, member.batch);
  return last;
}

bool ClassSet::draws_like(const ClassSet& other) const {
  return source == other.source && seed == other.seed && plan.epochs == other.plan.epochs &&
         plan.updates == other.plan.updates;
}

std::set<std::string> ClassSet::line_up(std::vector<Student>& roster) const {
  std::map<std::string, std::size_t> turns;
  for (const Member& member : members) turns.emplace(folded(member.student.id), turns.size());
  const auto turn = [&](const Student& student) {
    const auto found = turns.find(folded(student.id));
    return found != turns.end() ? found->second : members.size();
  };
  std::stable_sort(roster.begin(), roster.end(),
                   [&](const Student& a, const Student& b) { return turn(a) < turn(b); });
  std::set<std::string> taken = endings();
  for (const Student& student : roster) {
    if (turn(student) < members.size()) taken.erase(members[turn(student)].ending);
  }
  return taken;
}

std::size_t ClassSet::correct_from(const std::vector<Student>& roster) {
  std::map<std::string, Student*> by_id;
  for (Member& member : members) by_id[folded(member.student.id)] = &member.student;
  std::size_t corrected = 0;
  for (const Student& listed : roster) {
    const auto found = by_id.find(folded(listed.id));
    if (found == by_id.end()) continue;
    bool differs = false;
    for (const auto field : {&Student::name, &Student::email}) {
      if ((listed.*field).empty()) continue;
      differs |= std::exchange(found->second->*field, listed.*field) != listed.*field;
    }
    if (differs) ++corrected;
  }
  return corrected;
}

std::uint32_t ClassSet::seed_of(const Student& student) const {
  return static_cast<std::uint32_t>(mix(mix(0, seed), folded(student.id)));
}

Words ClassSet::exam_papers() const {
  Words papers;
  for (const std::string& extension : is_exam ? extensions_of(formats) : Words())
    papers.insert(papers.end(), {"exam" + extension, "scheme" + extension});
  return papers;
}

std::string moodle_paper(int batch) {
  return batch == 1 ? "moodle.xml" : "moodle-" + std::to_string(batch) + ".xml";
}

Words papers_of(const Student& student, const Words& formats) {
  Words papers = {lesson_paper(student), blank_paper(student), key_paper(student)};
  for (const std::string& extension : extensions_of(formats))
    papers.push_back("sheets/" + student.id + extension);
  return papers;
}

Json set_json(const ClassSet& set) {
  Json students = Json::list();
  for (const auto& [student, ending, batch] : set.members) {
    Json& entry = students.items.emplace_back(Json::object());
    entry.set("id", Json::string(student.id))
        .set("name", Json::string(student.name))
        .set("ending", Json::string(ending));
    if (!student.email.empty()) entry.set("email", Json::string(student.email));
    if (batch > 1) entry.set("batch", Json::number(batch));
  }
  Json checksums = Json::object();
  for (const auto& [paper, checksum] : set.checksums)
    checksums.items.emplace_back(Json::string(checksum)).key = paper;
  Json question = Json::object();
  for (const auto& [option, value] : set.question) question.set(option, Json::string(value));
  return Json::object()
      .set("format", Json::number(current_format))
      .set("source", Json::string(set.source))
      .set("seed", Json::number(set.seed))
      .set("epochs", Json::number(set.plan.epochs))
      .set("updates", Json::number(set.plan.updates))
      .set("language", Json::string(set.language))
      .set("formats", Json::strings(set.formats))
      .set("question", std::move(question))
      .set("exam", Json::boolean(set.is_exam))
      .set("students", std::move(students))
      .set("checksums", std::move(checksums));
}

ClassSet read_set(Json document, const std::string& file) {
  const Origin origin{file, {}};
  const Field whole(document, origin);
  check_format(whole.member("format"));
  ClassSet set{
      whole.member("source").text(),
      static_cast<std::uint32_t>(whole.member("seed").whole(0, UINT32_MAX)),
      {whole.member("epochs").whole(1, INT32_MAX), whole.member("updates").whole(0, INT32_MAX)},
      whole.member("language").text(),
      whole.member("formats").names(10)};
  for (const Field& entry : whole.member("students").items(0, most_students)) {
    const Field id = entry.member("id");
    if (id.text().empty() || id.text() != safe_id(id.text())) id.wanted(message("field.id"));
    Member member{{id.text(), entry.member("name").text()}, entry.member("ending").text()};
    if (entry.json().find("email") != nullptr) member.student.email = entry.member("email").text();
    if (entry.json().find("batch") != nullptr)
      member.batch = static_cast<int>(entry.member("batch").whole(1, most_students));
    set.members.push_back(std::move(member));
  }
  if (document.find("exam") != nullptr) set.is_exam = whole.member("exam").boolean();
  for (const Field& entry : document.find("question") != nullptr
                                ? whole.member("question").members()
                                : std::vector<Field>())
    set.question[entry.json().key] = entry.text();
  if (document.find("checksums") != nullptr) {
    for (const Field& entry : whole.member("checksums").members())
      set.checksums[entry.json().key] = entry.text();
  }
  return set;
}

}  // namespace perceptrace
