// Finds the LESSON that a command was given, and applies the options that change it.
#pragma once

#include "cli/commands.hpp"
#include "cli/files.hpp"
#include "lesson/read_lesson.hpp"

namespace perceptrace {

Lesson open_lesson(const Options& options, Files& files);
Lesson open_lesson_file(const fs::path& path, Files& files);
Sheet open_sheet(const fs::path& path, const std::string& encoding, Files& files);

std::vector<Setting> settings_of(const Options& options);

}  // namespace perceptrace
