// The options that change a lesson, such as --detail. The command line and the playground share
// them.
#pragma once

#include <map>

#include "lesson/settings.hpp"

namespace perceptrace {

struct LessonOption {
  std::string_view name;         // without its dashes
  std::string_view key;          // of the lesson
  std::string_view placeholder;  // for its value; none where it takes no value
  std::string_view help;
  bool reads_a_table = false;  // whether it says how to read any table, and not only a lesson's
};

std::span<const LessonOption> lesson_options();

/// The options that were given.
struct LessonChanges {
  Words sets;                                 // KEY=VALUE, from --set
  std::map<std::string, std::string> values;  // of the others, by name

  std::optional<std::string> operator[](const std::string& name) const;
  std::vector<Setting> settings() const;
};

/// Options as an exercise writes them: "--set rate=0.05 --detail epochs".
LessonChanges typed_options(const std::string& text);

}  // namespace perceptrace
