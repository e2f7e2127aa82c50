// The record that a folder of worksheets keeps of itself, in set.json: who has what.
#pragma once

#include <map>
#include <set>

#include "classroom/roster.hpp"
#include "classroom/variants.hpp"

namespace perceptrace {

struct Member {
  Student student;
  std::string ending;  // of their variant
  int batch = 1;       // Those who join late have their Moodle questions in a later file.
};

struct ClassSet {
  std::string source;  // a fingerprint of the lesson that the variants came from
  std::uint32_t seed = 0;
  Plan plan;
  std::string language;
  Words formats;
  QuestionOptions question;
  bool is_exam = false;
  std::vector<Member> members;
  std::map<std::string, std::string> checksums;  // of the papers, as they were written

  std::vector<Student> students() const;
  std::set<std::string> endings() const;
  int last_batch() const;
  /// Whether the same students, in the same order, get the same variants in both.
  bool draws_like(const ClassSet& other) const;
  /// Puts a roster in the order in which its students joined this set, so that drawing again gives
  /// each the same variant. Returns the endings of those who have left, which stay taken.
  std::set<std::string> line_up(std::vector<Student>& roster) const;
  /// Takes the names and emails that a roster gives its members. Returns how many that changes.
  std::size_t correct_from(const std::vector<Student>& roster);
  /// An exam and its marking scheme, in each format.
  Words exam_papers() const;
  /// Depends on the student's id, and not on who else is in the class.
  std::uint32_t seed_of(const Student& student) const;
};

// The papers of a set, by their paths inside its folder.
inline std::string lesson_paper(const Student& student) {
  return "lessons/" + student.id + ".json";
}
inline std::string blank_paper(const Student& student) { return "blanks/" + student.id + ".csv"; }
inline std::string key_paper(const Student& student) { return "keys/" + student.id + ".csv"; }
std::string moodle_paper(int batch);
/// A student's sheets, lesson, blank table and key.
Words papers_of(const Student& student, const Words& formats);

Json set_json(const ClassSet& set);
ClassSet read_set(Json document, const std::string& file);

}  // namespace perceptrace
