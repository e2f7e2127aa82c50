// What `grade` says: feedback for each student, and a summary of the class.
#pragma once

#include "classroom/marking.hpp"
#include "format/text_layout.hpp"
#include "tell/voice.hpp"

namespace perceptrace {

struct Graded {
  std::string file;
  std::string id;  // of the student, where a set of worksheets tells it
  std::string name;
  std::size_t max_score = 0;
  Marks marks;
  std::string first_column;               // the name of the first error's column
  std::string feedback;                   // laid out as text
  std::optional<std::string> unreadable;  // why
};

Graded graded(const Exercise& exercise, const Submission& submission, const Scheme& scheme,
              const Language& say);

/// The feedback, or why there is none.
std::string feedback_of(const Graded& one);
/// The feedback on a cause, by its id.
std::string cause_feedback(std::string_view cause, const Language& say);

/// `absent` has the ids of those who handed nothing in.
std::string report_text(const std::vector<Graded>& all, const Cells& absent, const Language& say,
                        Colour colour);
Json report_json(const std::vector<Graded>& all);
Table report_gradebook(const std::vector<Graded>& all);

}  // namespace perceptrace
