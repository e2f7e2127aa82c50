// perceptrace new NAME
#include "cli/open_lesson.hpp"
#include "cli/terminal.hpp"
#include "lesson/read_guide.hpp"
#include "message/embedded.hpp"
#include "message/text.hpp"

namespace perceptrace {

Status new_command(const Options& options) {
  const std::string file = options.name.ends_with(".json") ? options.name : options.name + ".json";
  if (fs::path(file).filename() == ".json") throw Error(message("new.no_name"));
  if (fs::exists(fs::symlink_status(file))) throw Error(file, message("new.exists"));

  Files files;
  const Draft starter{parse_json(embedded("src/cli/starter.json"), file), file, {}};
  Lesson lesson = options.lesson.empty() ? read_lesson(starter, options.changes.settings())
                                         : open_lesson(options, files);
  auto opened = files.opened().begin();
  for (Json* table : table_names_in(lesson.document)) {
    while (opened->filename() != fs::path(table->text).filename()) ++opened;
    table->text = path_from(fs::path(file).parent_path(), *opened++);
  }
  if (!options.lesson.empty()) make_copy(lesson.document);
  files.write(file, pretty(lesson.document));
  files.commit();
  tell(options.say("new.written", file));
  tell_left_out(lesson, options.say);
  return Status::done;
}

}  // namespace perceptrace
