#include "cli/open_lesson.hpp"

#include "cli/terminal.hpp"
#include "lesson/course.hpp"
#include "message/limits.hpp"
#include "message/text.hpp"
#include "table/decode.hpp"
#include "tell/left_out.hpp"

namespace perceptrace {
namespace {

/// A lesson's table is found from the lesson's own folder.
OpenTable tables_beside(const fs::path& lesson, Files& files) {
  return [folder = lesson.parent_path(), &files](const std::string& file,
                                                 const std::string& encoding) {
    return open_sheet(folder / file, encoding, files);
  };
}

Draft draft_of_file(const fs::path& path, Files& files) {
  const bool named_json = folded(path.extension().string()) == ".json";
  std::string bytes = files.read(path, named_json ? limits::lesson_bytes : limits::table_bytes);
  if (named_json || looks_like_json(bytes)) {
    Draft draft{parse_json(bytes, path.string()), path.string()};
    draft.open_table = tables_beside(path, files);
    return draft;
  }
  // The table may be a pipe, which can be read only once.
  const auto unread = std::make_shared<std::optional<std::string>>(std::move(bytes));
  const auto open = [unread, path, &files](const std::string& file, const std::string& encoding) {
    if (!*unread || file != path.filename())
      return open_sheet(path.parent_path() / file, encoding, files);
    return decode_sheet(*std::exchange(*unread, std::nullopt), encoding, path.string());
  };
  Draft draft{lesson_for_table(path.filename().string()), path.string()};
  draft.open_table = open;
  return draft;
}

Draft find_draft(const std::string& name, Files& files) {
  if (auto built_in = built_in_lesson(name)) {
    built_in->open_table = tables_beside("", files);
    return std::move(*built_in);
  }
  std::error_code ignored;
  if (name.find_first_of("./") != std::string::npos || fs::exists(name, ignored))
    return draft_of_file(name, files);
  Words names;
  for (const CourseEntry& entry : course()) names.push_back(entry.name);
  if (fs::exists(name + ".json", ignored)) names = {name + ".json"};
  throw Error(message("lesson.unknown", shortened(name), suggestion(name, names)));
}

/// A lesson finds its files from its own folder, but one that is typed is found from here. Returns
/// that one's name.
std::optional<std::string> open_test_from_here(std::vector<Setting>& settings, Draft& draft,
                                               Files& files) {
  Json* typed = nullptr;
  for (Setting& setting : settings) {
    if (setting.key == "test") typed = setting.value.find("file");
  }
  if (typed == nullptr) return std::nullopt;
  for (const Json* name : table_names_in(draft.document)) {
    if (name->text == typed->text) typed->text = (fs::path(".") / typed->text).string();
  }
  draft.open_table = [own = std::make_shared<OpenTable>(draft.open_table), &files,
                      name = typed->text](const std::string& file, const std::string& encoding) {
    return file == name ? open_sheet(file, encoding, files) : (*own)(file, encoding);
  };
  return typed->text;
}

/// A trace holds no path of the machine.
Lesson without_machine_paths(Lesson lesson) {
  for (Json* file : table_names_in(lesson.document)) {
    if (fs::path(file->text).is_absolute()) file->text = fs::path(file->text).filename().string();
  }
  return lesson;
}

}  // namespace

std::vector<Json*> table_names_in(Json& document) {
  std::vector<Json*> names;
  for (Json* source : {document.find("data"), document.find("test")}) {
    if (source != nullptr && source->find("file") != nullptr) names.push_back(source->find("file"));
  }
  return names;
}

std::string path_from(const fs::path& folder, const fs::path& file) {
  return fs::proximate(fs::absolute(file), fs::absolute(folder / ".")).generic_string();
}

void tell_left_out(const Lesson& lesson, const Language& say) {
  for (const std::string& line : table_remarks(lesson, say)) tell(line);
}

std::optional<std::size_t> header_line_of(const Options& options) {
  const std::optional<std::string> given = options.changes["header"];
  if (!given) return std::nullopt;
  if (const auto line = read_header_line(*given)) return line;
  throw Error("--header", message("field.wanted", message("field.header"), *given));
}

bool chose_detail(const Options& options) {
  const std::vector<Setting> settings = options.changes.settings();
  return std::any_of(settings.begin(), settings.end(), [](const Setting& setting) {
    return setting.key == "detail" || setting.key == "show_epochs";
  });
}

View stepping_view(const Options& options, const Lesson& lesson) {
  View view = lesson.view;
  if (view.detail >= Detail::epochs && !chose_detail(options)) view.detail = Detail::steps;
  return view;
}

Sheet open_sheet(const fs::path& path, const std::string& encoding, Files& files) {
  return decode_sheet(files.read(path, limits::table_bytes), encoding, path.string());
}

Lesson open_lesson_file(const fs::path& path, Files& files) {
  return without_machine_paths(read_lesson(draft_of_file(path, files)));
}

Lesson open_lesson(const Options& options, Files& files) {
  Draft draft = find_draft(options.lesson, files);
  std::vector<Setting> settings = options.changes.settings();
  const std::optional<std::string> test_file = open_test_from_here(settings, draft, files);
  Lesson lesson = read_lesson(std::move(draft), settings);
  if (test_file && lesson.test && fs::path(*test_file).is_relative())
    table_names_in(lesson.document).back()->text =
        path_from(fs::path(options.lesson).parent_path(), *test_file);
  for (const std::string option : {"target", "inputs"}) {
    if (options.changes[option] && !lesson.data.table)
      throw Error("--" + option, message("lesson.only_for_tables"));
  }
  return without_machine_paths(std::move(lesson));
}

}  // namespace perceptrace
