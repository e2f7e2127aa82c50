// perceptrace worksheet LESSON --students N|ROSTER -o DIR
#include "classroom/worksheet.hpp"

#include "classroom/class_set.hpp"
#include "classroom/moodle.hpp"
#include "cli/open_lesson.hpp"
#include "cli/terminal.hpp"
#include "lesson/limits.hpp"
#include "message/text.hpp"
#include "render/csv_layout.hpp"
#include "render/html_layout.hpp"
#include "render/latex_layout.hpp"
#include "render/markdown_layout.hpp"

namespace perceptrace {
namespace {

std::vector<Student> students_of(const Options& options, Files& files) {
  const Literal count = read_literal(options.students);
  if (count.status == Literal::Status::not_a_number) {
    return read_roster(open_sheet(options.students, options.encoding.value_or("utf-8"), files),
                       options.students);
  }
  if (!count || count.value.places() > 0 || count.value < 1 || count.value > most_students) {
    throw Error("--students", message("field.wanted", message("field.whole", 1, most_students),
                                      options.students));
  }
  return numbered_students(static_cast<std::size_t>(count.value.units()));
}

Words sheets_of(const Student& student, const Words& formats) {
  Words names;
  for (const auto& [format, extension] :
       {std::pair("html", ".html"), {"latex", ".tex"}, {"markdown", ".md"}}) {
    if (has(formats, format)) names.push_back("sheets/" + student.id + extension);
  }
  return names;
}

/// A student's sheets, lesson, blank table and key.
Words files_of(const Student& student, const Words& formats) {
  Words names = sheets_of(student, formats);
  names.insert(names.end(), {"lessons/" + student.id + ".json", "blanks/" + student.id + ".csv",
                             "keys/" + student.id + ".csv"});
  return names;
}

std::string content_of(const std::string& file, const Json& variant, const Exercise& exercise,
                       const Student& student, const Language& say) {
  if (file.starts_with("lessons/")) return pretty(variant);
  if (!file.starts_with("sheets/"))
    return as_csv(file.starts_with("keys/") ? key_table(exercise) : blank_table(exercise));
  const Document sheet = worksheet(exercise, student, say);
  if (file.ends_with(".html"))
    return html_file(say.code(), std::get<Heading>(sheet[0]).text, html_fragment(sheet));
  return file.ends_with(".tex") ? as_latex(sheet) : as_markdown(sheet);
}

/// Questions for those who join late go in a file of their own, to be imported by itself.
std::string moodle_file(int batch) {
  return batch == 1 ? "moodle.xml" : "moodle-" + std::to_string(batch) + ".xml";
}

void remove_leftovers(const fs::path& folder, const ClassSet& replaced_set,
                      const std::map<std::string, std::string>& written) {
  Words old;
  for (const Student& student : replaced_set.students) {
    for (const std::string& file : files_of(student, replaced_set.formats)) old.push_back(file);
  }
  for (int batch = 1;
       has(replaced_set.formats, "moodle") && fs::exists(folder / moodle_file(batch)); ++batch)
    old.push_back(moodle_file(batch));
  for (const std::string& file : old) {
    if (!written.contains(file)) fs::remove(folder / file);
  }
}

/// The files that a run of the command has to write.
class Papers {
 public:
  explicit Papers(const Language& say) : say_(say) {}

  void add(const Student& student, const Json& variant, const Exercise& exercise,
           const Words& names, bool for_moodle) {
    for (const std::string& file : names)
      files[file] = content_of(file, variant, exercise, student, say_);
    if (for_moodle) questions += moodle_question(exercise, student.id, say_);
  }

  std::map<std::string, std::string> files;
  std::string questions;

 private:
  const Language& say_;
};

/// Gives the students who are in the set already their sheets in the formats that it lacks.
void add_formats(ClassSet& set, const Words& wanted, const fs::path& folder, Papers& papers) {
  Words added = wanted;
  std::erase_if(added, [&](const std::string& format) { return has(set.formats, format); });
  if (added.empty()) return;
  for (const Student& student : set.students) {
    Files files;
    const Exercise exercise(open_lesson_file(folder / "lessons" / (student.id + ".json"), files));
    papers.add(student, {}, exercise, sheets_of(student, added), has(added, "moodle"));
  }
  set.formats.insert(set.formats.end(), added.begin(), added.end());
}

/// Adds each student who is not in the set yet. No variant ends on any of `endings`.
void enrol(ClassSet& set, const std::vector<Student>& students, const VariantMaker& maker,
           std::set<std::string> endings, Papers& papers) {
  std::set<std::string> enrolled;
  for (const Student& student : set.students) enrolled.insert(folded(student.id));
  for (const Student& student : students) {
    if (enrolled.contains(folded(student.id))) continue;
    if (set.students.size() == most_students)
      throw Error(message("worksheet.class_size", most_students));
    const std::optional<Json> variant = maker.make(set.seed_of(student), endings);
    if (!variant)
      throw Error(
          message("worksheet.not_enough", endings.size(), set.plan.epochs, set.plan.updates));
    const Exercise exercise(read_lesson({*variant, student.id, {}}));
    set.students.push_back(student);
    set.endings.push_back(ending_of(line_of(exercise.key.back())));
    papers.add(student, *variant, exercise, files_of(student, set.formats),
               has(set.formats, "moodle"));
  }
}

}  // namespace

Status worksheet_command(const Options& options) {
  const Language& say = options.say;
  const fs::path folder = options.folder;
  Files files;
  Options for_lesson = options;
  if (!read_literal(options.students)) for_lesson.encoding.reset();  // It is the roster's.
  const Lesson lesson = open_lesson(for_lesson, files);
  std::vector<Student> students = students_of(options, files);
  const Message roster =
      message("worksheet.roster", students.size(), students.front().id, students.back().id);
  const VariantMaker maker(lesson, options.epochs, options.updates);

  std::set<std::string> formats(options.formats.begin(), options.formats.end());
  if (formats.size() == formats.count("moodle")) formats.insert("html");
  ClassSet set{source_fingerprint(lesson),
               options.seed,
               maker.plan(),
               say.code(),
               {formats.begin(), formats.end()}};
  std::optional<ClassSet> earlier;
  if (const fs::path record = folder / "set.json"; fs::exists(record)) {
    earlier = read_set(parse_json(Files().read(record, limits::lesson_bytes), record.string()),
                       record.string());
    if (!options.force && !(set.draws_like(*earlier) && set.language == earlier->language))
      throw Error(options.folder, message("worksheet.other_set"));
  }

  Papers papers(say);
  std::set<std::string> endings;
  if (earlier && !options.force) {
    set = *earlier;
    add_formats(set, {formats.begin(), formats.end()}, folder, papers);
    endings = {set.endings.begin(), set.endings.end()};
  } else if (earlier && set.draws_like(*earlier)) {
    endings = earlier->line_up(students);
  }
  const std::size_t before = set.students.size();
  enrol(set, students, maker, std::move(endings), papers);
  std::map<std::string, std::string>& contents = papers.files;
  int batch = 1;
  while (before > 0 && fs::exists(folder / moodle_file(batch))) ++batch;
  if (!papers.questions.empty())
    contents[moodle_file(batch)] =
        moodle_quiz(Voice(lesson, say).prose(lesson.title), papers.questions);
  for (const auto& [file, content] : contents) {
    if (!options.force && fs::exists(fs::symlink_status(folder / file)))
      throw Error((folder / file).string(), message("worksheet.in_the_way"));
  }
  if (!contents.empty()) {
    for (const char* part : {"lessons", "blanks", "keys", "sheets"})
      Files::make_folder(folder / part);
    for (const auto& [file, content] : contents) files.write(folder / file, content);
    files.write(folder / "set.json", pretty(set_json(set)));
    files.commit();
  }
  if (earlier && options.force) remove_leftovers(folder, *earlier, contents);
  if (set.students.size() > before || contents.empty()) {
    tell(say("worksheet.written", set.students.size() - before, options.folder, set.plan.epochs,
             set.plan.updates));
  }
  if (before > 0 && set.formats != earlier->formats)
    tell(say("worksheet.formats", options.folder, listed(set.formats)));
  if (!read_literal(options.students)) tell(say(roster));
  if (before > 0) tell(say("worksheet.kept", before));
  return Status::done;
}

}  // namespace perceptrace
