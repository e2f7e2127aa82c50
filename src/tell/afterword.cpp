#include "tell/afterword.hpp"

#include "lesson/course.hpp"

namespace perceptrace {
namespace {

Document things_to_notice(const Voice& voice) {
  Bullets bullets;
  for (const Prose& item : voice.lesson.notice) bullets.items.push_back(voice.prose(item));
  if (bullets.items.empty()) return {};
  return {Heading{voice.say("heading.notice")}, bullets};
}

Document exercises(const Voice& voice) {
  const Lesson& lesson = voice.lesson;
  if (lesson.exercises.empty()) return {};
  Document document = {Heading{voice.say("heading.try")}};
  if (!lesson.changes.empty()) document.emplace_back(Paragraph{voice.say("ending.as_written")});
  Definitions list;
  bool hides_answers = false;
  for (const auto& [ask, options, answer, settings] : lesson.exercises) {
    Definitions::Entry& entry = list.entries.emplace_back();
    entry = {shown(list.entries.size()), {{"", voice.prose(ask)}}};
    if (!options.empty()) entry.lines.push_back({voice.say("label.options"), printable(options)});
    if (answer.empty()) continue;
    if (lesson.shows_answers)
      entry.lines.push_back({voice.say("label.solution"), voice.prose(answer)});
    hides_answers = !lesson.shows_answers;
  }
  document.emplace_back(list);
  if (hides_answers) document.emplace_back(Paragraph{voice.say("ending.answers_hint")});
  return document;
}

/// From a core lesson, the way on along the core path is named too.
Document way_on(const Voice& voice) {
  const std::string& name = voice.lesson.guide.course;
  if (name.empty()) return {};
  const std::vector<CourseEntry> all = course();
  const auto here = std::find_if(all.begin(), all.end(),
                                 [&](const CourseEntry& entry) { return entry.name == name; });
  const auto core =
      std::find_if(here + 1, all.end(), [](const CourseEntry& entry) { return entry.is_core; });
  const auto pointer = [&](std::string_view key, const CourseEntry& entry) {
    return voice.say(key, entry.name, built_in_title(entry.name).in(voice.say.code()));
  };
  Bullets ways = {{voice.say("course.page", name)}};
  ways.items.push_back(here + 1 == all.end() ? voice.say("course.last")
                                             : pointer("course.next", here[1]));
  if (here->is_core && core != all.end() && core != here + 1)
    ways.items.push_back(pointer("course.next_core", *core));
  if (here->is_core && core == all.end()) ways.items.push_back(voice.say("course.core_done"));
  return {Heading{voice.say("heading.next")}, ways};
}

}  // namespace

Document afterword(const Voice& voice) {
  Document document = things_to_notice(voice);
  append(document, exercises(voice));
  append(document, way_on(voice));
  return document;
}

}  // namespace perceptrace
