// Reads a lesson's Guide, and drops what stops being true when the lesson is changed.
#pragma once

#include "json/field.hpp"
#include "lesson/lesson.hpp"

namespace perceptrace {

/// The lesson's data and models must have been read.
Guide read_guide(const Fields& fields, const Lesson& lesson);

/// Removes a key that the lesson's file gave. One that a setting gave stays.
void forget(Json& document, std::string_view key);
/// What the author saw, pointed at and left out belongs to the run as it was written.
void forget_claims(Json& document);
/// For a copy that is to be edited. It also loses its answers, and its place in the course.
void make_copy(Json& document);

}  // namespace perceptrace
