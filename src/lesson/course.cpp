#include "lesson/course.hpp"

#include "json/json_reader.hpp"
#include "lesson/prose.hpp"
#include "message/embedded.hpp"
#include "message/text.hpp"

namespace perceptrace {

std::vector<CourseEntry> course() {
  std::vector<CourseEntry> entries;
  for (const std::string& line : split(embedded("lessons/course.txt"), "\n")) {
    const Words words = split(trimmed(line), " ");
    if (words[0] == "#") continue;
    for (std::size_t i = 1; i < words.size(); ++i)
      entries.push_back({replaced(words[i], "*", ""), words[0], words[i].ends_with('*')});
  }
  return entries;
}

std::optional<Draft> built_in_lesson(const std::string& name) {
  const std::string_view text = embedded("lessons/" + name + ".json");
  if (text.empty()) return std::nullopt;
  return Draft{parse_json(text, name), name, {}};
}

Prose built_in_title(const std::string& name) {
  Json document = built_in_lesson(name).value().document;
  const Origin origin{name};
  return prose(Field(document, origin).member("title"));
}

}  // namespace perceptrace
