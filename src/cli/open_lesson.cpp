#include "cli/open_lesson.hpp"

#include "lesson/course.hpp"
#include "lesson/limits.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

Draft find_draft(const std::string& name, Files& files) {
  if (auto built_in = built_in_lesson(name)) return std::move(*built_in);
  std::error_code ignored;
  if (name.find_first_of("./") != std::string::npos || fs::exists(name, ignored)) {
    return draft_from_file(name, files);
  }
  Words names;
  for (const CourseEntry& entry : course()) names.push_back(entry.name);
  if (fs::exists(name + ".json", ignored)) names = {name + ".json"};
  throw Error(message("lesson.unknown", shortened(name), suggestion(name, names)));
}

}  // namespace

std::vector<Setting> settings_of(const Options& options) {
  std::vector<Setting> settings;
  const auto add = [&](const std::string& key, const std::optional<std::string>& value,
                       const char* option) {
    if (!value) return;
    settings.push_back(parse_setting(key + "=" + *value));
    settings.back().typed = option;
  };
  if (options.detail) {
    // Whoever asks for a level of detail gets it for every epoch, whatever the lesson chose.
    for (const char* key : {"show_epochs", "show_every"}) add(key, "null", "--detail");
  }
  for (const std::string& setting : options.settings) settings.push_back(parse_setting(setting));
  if (options.show_epochs) add("detail", "steps", "--show-epochs");
  add("detail", options.detail, "--detail");
  add("show_model", options.model, "--model");
  add("show_epochs", options.show_epochs, "--show-epochs");
  add("show_every", options.show_every, "--show-every");
  return settings;
}

Draft draft_from_file(const fs::path& path, Files& files) {
  return {parse_json(files.read(path, limits::lesson_bytes), path.string()), path.string()};
}

Lesson open_lesson(const Options& options, Files& files) {
  return read_lesson(find_draft(options.lesson, files), settings_of(options));
}

}  // namespace perceptrace
