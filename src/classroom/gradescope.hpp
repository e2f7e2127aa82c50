// What an autograder on Gradescope is told, and what it must answer.
#pragma once

#include "classroom/roster.hpp"
#include "marking/report.hpp"

namespace perceptrace {

/// The student that submission_metadata.json names. Throws an Error unless it is exactly one.
std::size_t submitter(const Json& metadata, const std::vector<Student>& students);

/// results.json. A student may upload again and again, so marks and right values stay hidden until
/// the teacher publishes them.
Json gradescope_results(const std::vector<Graded>& all, const Language& say);
/// The same where nothing could be marked.
Json gradescope_failure(const std::string& problem, const Language& say);

}  // namespace perceptrace
