#include "classroom/class_set.hpp"

#include <algorithm>

#include "lesson/read_lesson.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

std::uint64_t mixed(std::uint64_t fingerprint, std::string_view text) {
  for (const char byte : text) fingerprint = mix(fingerprint, static_cast<unsigned char>(byte));
  return fingerprint;
}

}  // namespace

bool ClassSet::draws_like(const ClassSet& other) const {
  return source == other.source && seed == other.seed && plan.epochs == other.plan.epochs &&
         plan.updates == other.plan.updates;
}

std::set<std::string> ClassSet::line_up(std::vector<Student>& roster) const {
  std::map<std::string, std::size_t> turns;
  for (const Student& student : students) turns.emplace(folded(student.id), turns.size());
  const auto turn = [&](const Student& student) {
    const auto found = turns.find(folded(student.id));
    return found != turns.end() ? found->second : students.size();
  };
  std::stable_sort(roster.begin(), roster.end(),
                   [&](const Student& a, const Student& b) { return turn(a) < turn(b); });
  std::set<std::string> taken(endings.begin(), endings.end());
  for (const Student& student : roster) {
    if (turn(student) < students.size()) taken.erase(endings[turn(student)]);
  }
  return taken;
}

std::uint32_t ClassSet::seed_of(const Student& student) const {
  return static_cast<std::uint32_t>(mixed(mix(0, seed), folded(student.id)));
}

std::string source_fingerprint(const Lesson& lesson) {
  const Model& model = lesson.models[examined_perceptron(lesson)];
  const Perceptron& learner = *model.as<Perceptron>();
  const Rule& rule = learner.rule;
  std::uint64_t fingerprint = mixed(lesson.data.checksum(), joined(lesson.inputs, "\n"));
  for (const int choice : {static_cast<int>(model.wording), static_cast<int>(rule.at_zero),
                           static_cast<int>(rule.update), static_cast<int>(rule.learn_bias),
                           static_cast<int>(learner.batch)}) {
    fingerprint = mix(fingerprint, static_cast<std::uint64_t>(choice));
  }
  return std::to_string(fingerprint);
}

Json set_json(const ClassSet& set) {
  Json students = Json::list();
  for (std::size_t i = 0; i < set.students.size(); ++i) {
    students.items.push_back(Json::object()
                                 .set("id", Json::string(set.students[i].id))
                                 .set("name", Json::string(set.students[i].name))
                                 .set("ending", Json::string(set.endings[i])));
  }
  return Json::object()
      .set("format", Json::number(current_format))
      .set("source", Json::string(set.source))
      .set("seed", Json::number(set.seed))
      .set("epochs", Json::number(set.plan.epochs))
      .set("updates", Json::number(set.plan.updates))
      .set("language", Json::string(set.language))
      .set("formats", Json::strings(set.formats))
      .set("students", std::move(students));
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
    if (!is_safe_id(id.text())) id.wanted(message("field.id"));
    set.students.push_back({id.text(), entry.member("name").text()});
    set.endings.push_back(entry.member("ending").text());
  }
  return set;
}

}  // namespace perceptrace
