// What `grade` writes: each student's feedback and a summary of the class, or their marks for a
// program.
#pragma once

#include "format/text_layout.hpp"
#include "marking/feedback.hpp"

namespace perceptrace {

/// A sentence for each file that answers another exercise than its own.
Words other_exercises(const std::vector<Graded>& all, const Language& say);

/// `absent` has the ids of those who handed nothing in.
std::string report_text(const std::vector<Graded>& all, const Cells& absent, const Language& say,
                        Colour colour);
Json report_json(const std::vector<Graded>& all);
Table report_gradebook(const std::vector<Graded>& all);

}  // namespace perceptrace
