// Finds the LESSON that a command was given, and applies the options that change it.
#pragma once

#include "cli/commands.hpp"
#include "cli/files.hpp"
#include "lesson/read_lesson.hpp"

namespace perceptrace {

Lesson open_lesson(const Options& options, Files& files);
Lesson open_lesson_file(const fs::path& path, Files& files);
Sheet open_sheet(const fs::path& path, const std::string& encoding, Files& files);

/// Says on standard error which parts of the lesson's table are not used.
void tell_left_out(const Lesson& lesson, const Language& say);

/// --header, for a table that is not the lesson's.
std::optional<std::size_t> header_line_of(const Options& options);
inline std::string encoding_of(const Options& options) {
  return options.changes["encoding"].value_or("utf-8");
}
/// Whether the command line, and not just the lesson, says how much to show.
bool chose_detail(const Options& options);
/// The lesson's view, but with steps where it has none and the command line does not say.
View stepping_view(const Options& options, const Lesson& lesson);

/// The members of a lesson that name its tables: its own, and then that of its test.
std::vector<Json*> table_names_in(Json& document);
/// How a lesson in that folder would name the file.
std::string path_from(const fs::path& folder, const fs::path& file);

}  // namespace perceptrace
