#include "cli/set_folder.hpp"

#include "classroom/worksheet.hpp"
#include "cli/open_lesson.hpp"
#include "message/limits.hpp"

namespace perceptrace {

SetFolder::SetFolder(fs::path path, Files& files) : path_(std::move(path)), files_(files) {
  if (!has("set.json")) return;
  const std::string record = (path_ / "set.json").string();
  set_ = read_set(parse_json(Files().read(record, limits::lesson_bytes), record), record);
  for (const Member& member : set_->members) {
    for (const std::string& paper : papers_of(member.student, set_->formats))
      owners_[paper] = &member.student;
  }
  for (const std::string& paper : set_->exam_papers()) owners_[paper] = nullptr;
  if (!perceptrace::has(set_->formats, "moodle")) return;
  for (int batch = 1; batch <= set_->last_batch() || has(moodle_paper(batch)); ++batch)
    owners_[moodle_paper(batch)] = nullptr;
}

bool SetFolder::has(const std::string& paper) const {
  std::error_code no_folder;
  return fs::exists(fs::symlink_status(path_ / paper, no_folder));
}

Lesson SetFolder::variant_of(const Student& student) const {
  Files reader;
  return open_lesson_file(path_ / lesson_paper(student), reader);
}

void SetFolder::protect() const {
  files_.protect(path_ / "set.json");
  for (const auto& [paper, owner] : owners_) files_.protect(path_ / paper);
}

/// A set need not have checksums. What people edit can be made again, to compare it.
std::optional<std::string> SetFolder::checksum_as_written(const std::string& paper) const {
  if (set_->checksums.contains(paper)) return set_->checksums.at(paper);
  const Student* owner = owners_.at(paper);
  if (owner == nullptr || paper == lesson_paper(*owner) || !has(lesson_paper(*owner)))
    return std::nullopt;
  // A sheet's wording may have changed since, so one that is no newer than the set is trusted.
  const auto written = fs::last_write_time(path_ / "set.json") + std::chrono::seconds(5);
  if (paper != blank_paper(*owner) && has(paper) && fs::last_write_time(path_ / paper) < written)
    return std::nullopt;
  return checksum_of(paper_text(paper, Exercise(variant_of(*owner), read_question(set_->question)),
                                *owner, Language(set_->language)));
}

std::string SetFolder::checksum_now(const std::string& paper) const {
  return checksum_of(Files().read(path_ / paper, limits::table_bytes));
}

bool SetFolder::is_as_written(const std::string& paper) const {
  if (!owners_.contains(paper) || !fs::is_regular_file(path_ / paper)) return false;
  const std::optional<std::string> written = checksum_as_written(paper);
  return !written || written == checksum_now(paper);
}

/// A filled-in blank is worth nothing without the variant that it answers.
void SetFolder::refuse_to_strand_answers(const Papers& papers) const {
  for (const Member& member : set_->members) {
    const std::string lesson = lesson_paper(member.student);
    const std::string blank = blank_paper(member.student);
    const bool loses_its_variant = !papers.contains(lesson) || !has(lesson) ||
                                   checksum_of(papers.at(lesson)) != checksum_now(lesson);
    if (loses_its_variant && has(blank) && !is_as_written(blank))
      throw Error((path_ / blank).string(), message("worksheet.filled_in"));
  }
}

void SetFolder::add(ClassSet next, const Papers& papers) const {
  for (const auto& [paper, content] : papers) {
    next.checksums[paper] = checksum_of(content);
    if (has(paper) && !is_as_written(paper)) {
      // Somebody's edit can stay where we have nothing new to put in its place.
      if (owners_.contains(paper) && checksum_as_written(paper) == next.checksums[paper]) continue;
      throw Error((path_ / paper).string(), message("file.in_the_way"));
    }
    files_.make_folder((path_ / paper).parent_path());
    files_.write(path_ / paper, content);
  }
  files_.write(path_ / "set.json", pretty(set_json(next)));
}

void SetFolder::replace(ClassSet next, const Papers& papers) const {
  if (set_) refuse_to_strand_answers(papers);
  for (const auto& [paper, owner] : owners_) {
    if (!papers.contains(paper) && is_as_written(paper)) files_.remove(path_ / paper);
  }
  add(std::move(next), papers);
}

QuestionOptions question_options(const Options& options, QuestionOptions earlier) {
  for (const auto& [name, value] : options.question) {
    if (value) earlier[name] = *value;
  }
  if (earlier.contains("ask") && earlier.at("ask") == ask_names[0]) earlier.erase("ask");
  return earlier;
}

}  // namespace perceptrace
