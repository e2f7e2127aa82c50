// perceptrace grade LESSON SUBMISSION...
#include "classroom/class_set.hpp"
#include "classroom/header.hpp"
#include "classroom/report.hpp"
#include "cli/open_lesson.hpp"
#include "cli/terminal.hpp"
#include "lesson/course.hpp"
#include "lesson/csv.hpp"
#include "lesson/limits.hpp"
#include "message/text.hpp"
#include "render/csv_layout.hpp"

namespace perceptrace {
namespace {

/// A folder stands for the files in it and below it.
Words submitted_files(const Words& given) {
  Words all;
  for (const std::string& name : given) {
    std::set<std::string> inside;
    if (!fs::is_directory(name)) inside = {name};
    if (inside.empty()) {
      for (const auto& entry : fs::recursive_directory_iterator(name)) {
        if (entry.is_regular_file() && !entry.path().filename().string().starts_with('.'))
          inside.insert(entry.path().string());
      }
    }
    if (inside.empty()) throw Error(name, message("grade.empty_folder"));
    all.insert(all.end(), inside.begin(), inside.end());
  }
  return all;
}

class Grader {
 public:
  Grader(const Options& options, Files& files) : options_(options), files_(files) {}

  Scheme scheme(const Exercise& exercise) const {
    return {cells_named(options_.columns ? split(*options_.columns, ",") : Words(), exercise),
            options_.places.value_or(usual_least_places)};
  }

  Graded grade(const std::string& file, const Exercise& exercise) {
    const Scheme own = scheme(exercise);
    Graded one;
    try {
      one = graded(exercise, read(file, exercise), own, options_.say);
    } catch (const std::exception& failure) {
      one.max_score = own.most_points(exercise);
      one.unreadable = printable(options_.say(problem_of(failure)));
    }
    one.file = file;
    return one;
  }

  std::vector<Graded> grade_set(const fs::path& folder, const Words& submitted, Cells& absent) {
    const fs::path record = folder / "set.json";
    if (!fs::exists(record)) throw Error(folder.string(), message("grade.not_a_set"));
    const ClassSet set = read_set(
        parse_json(files_.read(record, limits::lesson_bytes), record.string()), record.string());
    if (!options_.outputs.empty()) protect_set(folder);
    const Pairing pairing(set.students);
    std::vector<bool> handed_in(set.students.size());
    std::vector<Graded> all;
    for (const std::string& file : submitted) {
      const std::optional<std::size_t> owner = pairing.owner(file);
      if (!owner) {
        files_.protect(file);
        all.push_back({file});
        all.back().unreadable = options_.say("grade.whose");
        continue;
      }
      const Student& student = set.students[*owner];
      all.push_back(grade(
          file, Exercise(open_lesson_file(folder / "lessons" / (student.id + ".json"), files_))));
      all.back().id = student.id;
      all.back().name = student.name;
      handed_in[*owner] = true;
    }
    for (std::size_t i = 0; submitted.size() > 1 && i < handed_in.size(); ++i) {
      if (!handed_in[i]) absent.push_back(set.students[i].id);
    }
    return all;
  }

 private:
  void protect_set(const fs::path& folder) {
    for (const char* part : {"lessons", "blanks", "keys", "sheets"}) {
      std::error_code absent_part;
      for (const auto& entry : fs::directory_iterator(folder / part, absent_part))
        files_.protect(entry.path());
    }
  }

  Submission read(const std::string& file, const Exercise& exercise) {
    std::string bytes = files_.read(file, limits::submission_bytes);
    if (looks_like_json(bytes)) {
      TraceReader trace(bytes_of(bytes), file);
      return read_submission(trace, exercise);
    }
    return read_submission(read_csv(std::move(bytes), options_.encoding.value_or("utf-8"), file),
                           file, exercise);
  }

  const Options& options_;
  Files& files_;
};

}  // namespace

Status grade_command(const Options& options) {
  Files files;
  Grader grader(options, files);
  const Words submitted = submitted_files(options.names);
  std::vector<Graded> all;
  Cells absent;
  const fs::path folder = options.lesson;
  if (fs::is_directory(folder) &&
      (fs::exists(folder / "set.json") || !built_in_lesson(options.lesson))) {
    if (!options.settings.empty()) throw Error("--set", message("grade.set_is_fixed"));
    all = grader.grade_set(folder, submitted, absent);
  } else {
    Options for_lesson = options;
    for_lesson.encoding.reset();  // It is the submissions'.
    const Exercise exercise(open_lesson(for_lesson, files));
    for (const std::string& file : submitted) all.push_back(grader.grade(file, exercise));
  }

  const bool to_file = !options.outputs.empty();
  std::string format = options.format;
  if (format.empty() && to_file)
    format = replaced(fs::path(options.outputs[0]).extension().string(), ".", "");
  const std::string report =
      format == "json"         ? compact(report_json(all)) + "\n"
      : format == "gradescope" ? pretty(report_gradescope(all))
      : format == "csv"
          ? as_csv(report_gradebook(all))
          : report_text(all, absent, options.say, to_file ? Colour::off : output_colour());
  if (to_file) files.write(options.outputs[0], report);
  files.commit();
  if (!to_file) print(report);
  if (std::any_of(all.begin(), all.end(), [](const Graded& one) { return !one.unreadable; }))
    return Status::done;
  throw Error(message("grade.none_read", *all[0].unreadable));
}

}  // namespace perceptrace
