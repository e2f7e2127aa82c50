// perceptrace worksheet LESSON --students N|ROSTER -o DIR, or --versions N for an exam
#include "classroom/worksheet.hpp"

#include "classroom/moodle.hpp"
#include "cli/open_lesson.hpp"
#include "cli/set_folder.hpp"
#include "cli/terminal.hpp"
#include "lesson/course.hpp"
#include "message/doubt.hpp"
#include "tell/left_out.hpp"

namespace perceptrace {
namespace {

bool has_roster(const Options& options) {
  return !options.versions &&
         read_literal(options.students).status == Literal::Status::not_a_number;
}

/// Where there is a roster, the options on reading a table are the roster's.
Lesson open_source(Options options, Files& files) {
  if (!has_roster(options)) return open_lesson(options, files);
  for (const char* option : {"encoding", "header", "id"}) options.changes.values.erase(option);
  try {
    return open_lesson(options, files);
  } catch (Doubt& doubt) {
    for (Doubt::Reading& reading : doubt.readings)
      reading = {reading.meaning, "set", "data." + reading.option + "=" + reading.value};
    throw;
  }
}

Roster roster_of(const Options& options, Files& files) {
  if (options.versions) return {lettered_versions(*options.versions)};
  if (has_roster(options)) {
    return read_roster(open_sheet(options.students, encoding_of(options), files), options.students,
                       header_line_of(options), options.changes["id"]);
  }
  const Literal count = read_literal(options.students);
  if (!count || count.value.places() > 0 || count.value < 1 || count.value > most_students) {
    throw Error("--students", message("field.wanted", message("field.whole", 1, most_students),
                                      options.students));
  }
  return {numbered_students(static_cast<std::size_t>(count.value.units()))};
}

/// Gathers the papers that a run of the command has to write.
class Press {
 public:
  Press(ClassSet& set, const VariantMaker& maker, const Language& say)
      : set_(set), maker_(maker), say_(say), question_(read_question(set.question)) {}

  /// Gives those who are in the set already what they lack: a deleted paper, or a new format.
  void restore(const SetFolder& folder) {
    const Words& had = folder.set()->formats;
    for (const Member& member : set_.members) {
      const Words before = papers_of(member.student, had);
      Words lacking = papers_of(member.student, set_.formats);
      std::erase_if(lacking, [&](const std::string& paper) {
        return has(before, paper) && folder.has(paper);
      });
      const bool lacks_question = has(set_.formats, "moodle") &&
                                  !(has(had, "moodle") && folder.has(moodle_paper(member.batch)));
      if (lacking.empty() && !lacks_question && !set_.is_exam) continue;
      const Json variant = folder.has(lesson_paper(member.student))
                               ? folder.variant_of(member.student).document
                               : drawn_again(member);
      print(member, variant, lacking, lacks_question);
    }
  }

  /// Adds each student who is not in the set yet. No variant ends on any of `endings`.
  void enrol(const std::vector<Student>& students, std::set<std::string> endings, int batch) {
    std::set<std::string> enrolled;
    for (const Member& member : set_.members) enrolled.insert(folded(member.student.id));
    const auto is_new = [&](const std::string& ending) { return !endings.contains(ending); };
    for (const Student& student : students) {
      if (enrolled.contains(folded(student.id))) continue;
      if (set_.members.size() == most_students)
        throw Error(message("worksheet.class_size", most_students));
      const std::optional<Drawn> drawn = maker_.make(set_.seed_of(student), endings.size(), is_new);
      if (!drawn) {
        throw Error(
            message("worksheet.not_enough", endings.size(), set_.plan.epochs, set_.plan.updates));
      }
      endings.insert(drawn->ending);
      set_.members.push_back({student, drawn->ending, batch});
      print(set_.members.back(), drawn->lesson, papers_of(student, set_.formats),
            has(set_.formats, "moodle"));
    }
  }

  Papers finish(const std::string& title) {
    for (const auto& [batch, questions] : questions_)
      papers_[moodle_paper(batch)] = moodle_quiz(title, questions);
    for (const std::string& paper : set_.exam_papers())
      papers_[paper] = exam_.paper_text(paper, say_);
    return std::move(papers_);
  }

 private:
  Json drawn_again(const Member& member) const {
    const auto is_theirs = [&](const std::string& ending) { return ending == member.ending; };
    const auto turn = static_cast<std::size_t>(&member - set_.members.data());
    for (const std::size_t taken : {turn, std::size_t{0}, set_.members.size()}) {
      if (auto drawn = maker_.make(set_.seed_of(member.student), taken, is_theirs))
        return std::move(drawn->lesson);
    }
    throw Error(lesson_paper(member.student), message("file.missing"));
  }

  void print(const Member& member, const Json& variant, const Words& papers, bool for_moodle) {
    const Student& student = member.student;
    const Exercise exercise(read_lesson({variant, student.id, {}}), question_);
    for (const std::string& paper : papers) {
      papers_[paper] = paper == lesson_paper(student) ? pretty(variant)
                                                      : paper_text(paper, exercise, student, say_);
    }
    if (set_.is_exam) exam_.add_version(exercise, student.id, say_);
    if (for_moodle) questions_[member.batch] += moodle_question(exercise, student.id, say_);
  }

  ClassSet& set_;
  const VariantMaker& maker_;
  const Language& say_;
  Question question_;
  Exam exam_;
  Papers papers_;
  std::map<int, std::string> questions_;  // by batch
};

/// Questions for those who join late go in a file of their own, to be imported by itself.
int next_batch(const SetFolder& folder) {
  if (!has(folder.set()->formats, "moodle")) return 1;
  int batch = folder.set()->last_batch() + 1;
  while (folder.has(moodle_paper(batch))) ++batch;
  return batch;
}

/// Adds to the set that is in the folder. Returns what there is to say about those already in it.
std::vector<Message> extend(const SetFolder& folder, ClassSet& set, const Roster& roster,
                            const VariantMaker& maker, const Options& options) {
  const ClassSet& earlier = *folder.set();
  if (!set.draws_like(earlier) || set.language != earlier.language ||
      set.question != earlier.question || set.is_exam != earlier.is_exam)
    throw Error(options.folder, message("worksheet.other_set"));
  const Words formats = std::exchange(set, earlier).formats;
  for (const std::string& format : formats) {
    if (!has(set.formats, format)) set.formats.push_back(format);
  }
  const std::size_t corrected = set.correct_from(roster.students);
  Press press(set, maker, options.say);
  press.restore(folder);
  press.enrol(roster.students, set.endings(), next_batch(folder));
  const Papers papers = press.finish(maker.title.in(set.language));
  if (!papers.empty() || corrected > 0) folder.add(set, papers);

  std::vector<Message> news;
  Words restored;
  for (const auto& [paper, content] : papers) {
    if (folder.lists(paper) && !folder.has(paper)) restored.push_back(paper);
  }
  if (!restored.empty()) news.push_back(message("worksheet.restored", listed(restored)));
  if (corrected > 0) news.push_back(message("worksheet.corrected", corrected));
  if (set.formats != earlier.formats)
    news.push_back(message("worksheet.formats", options.folder, listed(set.formats)));
  news.push_back(message("worksheet.kept", earlier.members.size()));
  return news;
}

void write_anew(const SetFolder& folder, ClassSet& set, Roster roster, const VariantMaker& maker,
                const Language& say) {
  const bool draws_alike = folder.set() && set.draws_like(*folder.set());
  const auto taken = draws_alike ? folder.set()->line_up(roster.students) : std::set<std::string>();
  Press press(set, maker, say);
  press.enrol(roster.students, taken, 1);
  folder.replace(set, press.finish(maker.title.in(set.language)));
}

/// Some stored sets drew the rate and the start whatever the lesson said, and are added to
/// likewise.
std::unique_ptr<VariantMaker> maker_for(const Lesson& lesson, const Options& options,
                                        const SetFolder& folder) {
  std::vector<Setting> settings;
  for (const std::string& setting : options.changes.sets)
    settings.push_back(parse_setting(setting));
  const Wishes plain{.epochs = options.epochs,
                     .updates = options.updates,
                     .question = read_question(question_options(options)),
                     .is_own_lesson = !built_in_lesson(options.lesson)};
  if (plain.question.ask == Ask::design && has(options.formats, "moodle"))
    throw Error("--format", message("worksheet.design_moodle"));
  const Wishes wishes = with_settings_kept(plain, lesson, settings);
  const bool draws_otherwise =
      wishes.keeps_rate || wishes.keeps_weights || wishes.keeps_bias || wishes.needs_new_rows;
  if (folder.set() && draws_otherwise && !options.force &&
      lesson.models[examined_model(lesson)].kind->perceptron() != nullptr) {
    if (auto first = variant_maker(lesson, plain);
        std::to_string(first->fingerprint) == folder.set()->source)
      return first;
  }
  return variant_maker(lesson, wishes);
}

}  // namespace

Status worksheet_command(const Options& options) {
  const Language& say = options.say;
  Files files;
  if (!options.versions && options.students.empty()) throw Error(message("worksheet.for_whom"));
  const Lesson lesson = open_source(options, files);
  const Roster roster = roster_of(options, files);
  const SetFolder folder(options.folder, files);
  const std::unique_ptr<VariantMaker> maker = maker_for(lesson, options, folder);

  std::set<std::string> formats(options.formats.begin(), options.formats.end());
  if (formats.size() == formats.count("moodle")) formats.insert("html");
  ClassSet set{std::to_string(maker->fingerprint),
               options.seed,
               maker->plan,
               say.code(),
               Words(formats.begin(), formats.end()),
               question_options(options),
               options.versions.has_value()};
  const bool extends = folder.set() && !options.force;
  const std::size_t before = extends ? folder.set()->members.size() : 0;
  std::vector<Message> news;
  if (extends) {
    news = extend(folder, set, roster, *maker, options);
  } else {
    write_anew(folder, set, roster, *maker, say);
  }
  files.commit();

  if (set.members.size() > before) {
    const std::size_t added = set.members.size() - before;
    const Words exam = set.exam_papers();
    tell(say("term.sentences",
             set.plan.updates > 0 ? say("worksheet.written", added, options.folder, set.plan.epochs,
                                        set.plan.updates)
                                  : say("worksheet.written_plain", added, options.folder),
             set.is_exam ? say("exam.print", exam[0], exam[1]) : say("worksheet.hand_out")));
  }
  tell_left_out(lesson, say);
  if (has_roster(options)) {
    const std::vector<Student>& students = roster.students;
    tell(say("worksheet.roster", students.size(), students.front().id, students.back().id));
    for (const std::string& line :
         left_out({.title_rows = roster.title_rows, .footer_rows = roster.footer_rows}, say))
      tell(line);
  }
  for (const Message& line : news) tell(say(line));
  return Status::done;
}

}  // namespace perceptrace
