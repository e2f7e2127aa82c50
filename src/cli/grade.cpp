// perceptrace grade LESSON SUBMISSION...
#include "classroom/gradescope.hpp"
#include "classroom/pairing.hpp"
#include "cli/open_lesson.hpp"
#include "cli/set_folder.hpp"
#include "cli/terminal.hpp"
#include "format/csv_layout.hpp"
#include "lesson/course.hpp"
#include "marking/owner_finder.hpp"
#include "message/limits.hpp"
#include "table/decode.hpp"

namespace perceptrace {
namespace {

/// A folder stands for the files in it and below it, except a report that is about to be replaced.
Words submitted_files(const Words& given, const Words& outputs) {
  const auto is_last_report = [&](const fs::path& file) {
    std::error_code not_there;
    return !outputs.empty() && fs::equivalent(file, outputs[0], not_there) &&
           may_replace(file, Product::report);
  };
  Words all;
  for (const std::string& name : given) {
    std::set<std::string> inside;
    if (!fs::is_directory(name)) inside = {name};
    if (inside.empty()) {
      for (const auto& entry : fs::recursive_directory_iterator(name)) {
        if (entry.is_regular_file() && !entry.path().filename().string().starts_with('.') &&
            !is_last_report(entry.path()))
          inside.insert(entry.path().string());
      }
    }
    if (inside.empty()) throw Error(name, message("grade.empty_folder"));
    all.insert(all.end(), inside.begin(), inside.end());
  }
  return all;
}

/// Gradescope says who handed the work in, in a file above it. The outermost is taken, since a
/// student can upload a file of any name.
std::optional<fs::path> gradescope_metadata(const fs::path& submission) {
  fs::path folder;
  for (const fs::path& part : fs::absolute(submission).lexically_normal().parent_path()) {
    folder /= part;
    if (const fs::path file = folder / "submission_metadata.json"; fs::exists(file)) return file;
  }
  return std::nullopt;
}

class Grader {
 public:
  Grader(const Options& options, Files& files) : options_(options), files_(files) {}

  std::vector<Graded> grade_all() {
    const Words submitted = submitted_files(options_.names, options_.outputs);
    const SetFolder folder(options_.lesson, files_);
    if (folder.set()) return grade_set(folder, submitted);
    if (fs::is_directory(options_.lesson) && !built_in_lesson(options_.lesson))
      throw Error(options_.lesson, message("grade.not_a_set"));

    Options for_lesson = options_;
    for_lesson.changes.values.erase("encoding");  // It is the submissions'.
    const std::vector<Exercise> exercises =
        exercises_of(open_lesson(for_lesson, files_), read_question(question_options(options_)));
    tell_left_out(exercises[0].lesson, options_.say);
    std::vector<Graded> all;
    for (const std::string& file : submitted) {
      all.push_back(grade(file, exercises[0], [&](const std::string& text) {
        return graded_as_any(exercises, text, file, choices(), options_.say);
      }));
    }
    return all;
  }

  /// The ids of those who handed nothing in.
  const Words& absent() const { return absent_; }

 private:
  MarkingChoices choices() const {
    return {options_.columns ? split(*options_.columns, ",") : Words(), options_.places};
  }

  /// A file that cannot be read is no reason to stop.
  Graded grade(const std::string& file, const Exercise& exercise,
               const std::function<Graded(const std::string& text)>& mark_text) {
    Graded one{.max_score = Scheme(exercise, choices()).out_of};
    try {
      one = mark_text(
          decode_text(files_.read(file, limits::submission_bytes), encoding_of(options_), file));
    } catch (const std::exception& failure) {
      one.unreadable = printable(options_.say(problem_of(failure)));
    }
    one.file = file;
    return one;
  }

  std::vector<Graded> grade_set(const SetFolder& folder, const Words& submitted) {
    if (!options_.changes.sets.empty()) throw Error("--set", message("grade.set_is_fixed"));
    const Question question = read_question(question_options(options_, folder.set()->question));
    if (question.ask != read_question(folder.set()->question).ask)
      throw Error("--ask", message("grade.set_is_fixed"));
    if (!options_.outputs.empty()) folder.protect();
    const std::vector<Student> students = folder.set()->students();
    const std::optional<std::size_t> submitter = gradescope_submitter(students, submitted[0]);
    const Pairing pairing(students);
    const auto exercise_of = [&](std::size_t member) {
      return Exercise(folder.variant_of(students[member]), question);
    };
    OwnerFinder owners(students.size(), exercise_of);
    std::vector<bool> handed_in(students.size());
    std::vector<Graded> all;
    for (const std::string& file : submitted) {
      const std::optional<std::size_t> owner = submitter ? submitter : pairing.owner(file);
      if (!owner) {
        files_.protect(file);
        all.push_back({.file = file, .unreadable = options_.say("grade.whose")});
        continue;
      }
      const Student& student = students[*owner];
      const Exercise exercise = exercise_of(*owner);
      all.push_back(grade(file, exercise, [&](const std::string& text) {
        const Scheme scheme(exercise, choices());
        const Submission submission = read_submission(text, file, exercise);
        Graded one = graded(exercise, submission, scheme, options_.say);
        if (!one.answers_another && one.marks.is_simply_explained()) return one;
        const std::optional<std::size_t> other = owners.whose(text, submission, *owner);
        return other ? graded_as_anothers(students[*other].id, scheme, options_.say) : one;
      }));
      all.back().id = student.id;
      all.back().name = student.name;
      handed_in[*owner] = true;
    }
    for (std::size_t i = 0; submitted.size() > 1 && !folder.set()->is_exam && i < handed_in.size();
         ++i) {
      if (!handed_in[i]) absent_.push_back(students[i].id);
    }
    return all;
  }

  std::optional<std::size_t> gradescope_submitter(const std::vector<Student>& students,
                                                  const fs::path& submission) {
    if (options_.format != "gradescope") return std::nullopt;
    const std::optional<fs::path> file = gradescope_metadata(submission);
    if (!file) return std::nullopt;
    const ByteSource source = files_.open(*file);
    return submitter(JsonReader(source, file->string()).value(), students);
  }

  const Options& options_;
  Files& files_;
  Words absent_;
};

void deliver(const std::string& report, const Options& options, Files& files) {
  if (options.outputs.empty()) return print(report);
  files.stream_to(options.outputs[0], Product::report, options.force)(report);
  files.commit();
}

/// A report in a file may go unread into a gradebook, so what it lacks is said aloud.
void tell_gaps(const std::vector<Graded>& all, const Words& absent, const Language& say) {
  Words unmarked;
  for (const Graded& one : all) {
    if (one.unreadable) unmarked.push_back(one.file);
  }
  if (!unmarked.empty()) tell(say("grade.unmarked", unmarked.size(), printable(listed(unmarked))));
  for (const std::string& sentence : other_exercises(all, say)) tell(sentence);
  if (!absent.empty()) tell(say("grade.absent", absent.size(), printable(listed(absent, 30))));
}

/// Gradescope shows a student nothing but a crash unless it gets results, so it always does.
Status grade_for_gradescope(const Options& options) {
  Files files;
  std::vector<Graded> all;
  try {
    all = Grader(options, files).grade_all();
  } catch (const std::exception& failure) {
    deliver(pretty(gradescope_failure(printable(options.say(problem_of(failure))), options.say)),
            options, files);
    throw;
  }
  deliver(pretty(gradescope_results(all, options.say)), options, files);
  return Status::done;
}

}  // namespace

Status grade_command(const Options& options) {
  if (options.format == "gradescope") return grade_for_gradescope(options);
  Files files;
  Grader grader(options, files);
  const std::vector<Graded> all = grader.grade_all();
  const bool to_file = !options.outputs.empty();
  const bool any_read =
      std::any_of(all.begin(), all.end(), [](const Graded& one) { return !one.unreadable; });

  std::string format = options.format;
  if (format.empty() && to_file)
    format = replaced(folded(fs::path(options.outputs[0]).extension().string()), ".", "");
  const Colour colour = to_file ? Colour::off : output_colour();
  if (any_read || !to_file) {
    deliver(format == "json"  ? compact(report_json(all)) + "\n"
            : format == "csv" ? as_csv(report_gradebook(all))
                              : report_text(all, grader.absent(), options.say, colour),
            options, files);
  }
  if (!any_read) throw Error(message("grade.none_read", *all[0].unreadable));
  if (to_file) tell_gaps(all, grader.absent(), options.say);
  return Status::done;
}

}  // namespace perceptrace
