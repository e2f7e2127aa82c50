// A marked submission, and what its student is told.
#pragma once

#include "marking/marking.hpp"
#include "tell/voice.hpp"

namespace perceptrace {

struct Graded {
  std::string file;
  std::string id;  // of the student, where a set of worksheets tells it
  std::string name;
  Decimal max_score;
  Marks marks;
  std::string first_column;               // the name of the first error's column
  std::string feedback;                   // laid out as text
  std::optional<std::string> unreadable;  // why
  bool answers_another = false;           // exercise
  std::string belongs_to;                 // the id whose exercise that is, where it is anybody's
};

Graded graded(const Exercise& exercise, const Submission& submission, const Scheme& scheme,
              const Language& say);
/// Reads the text as an answer to each of a lesson's exercises, and takes the one that it answers
/// best.
Graded graded_as_any(const std::vector<Exercise>& exercises, std::string_view text,
                     const std::string& file, const MarkingChoices& choices, const Language& say);
/// For work that answers the exercise which that student was set.
Graded graded_as_anothers(const std::string& owner, const Scheme& scheme, const Language& say);

/// The feedback, or why there is none.
std::string feedback_of(const Graded& one);
/// The feedback on a cause, by its id.
std::string cause_feedback(std::string_view cause, const Language& say);
std::string skill_name(Skill skill, const Language& say);
/// "step 2 (epoch 1, row 2), column w1"
std::string place_of(const Exercise& exercise, std::size_t step, std::size_t box,
                     const Language& say);

}  // namespace perceptrace
