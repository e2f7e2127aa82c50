// Reads the parts of a lesson that are for people: its title, story, notes and exercises.
#pragma once

#include "json/field.hpp"
#include "lesson/lesson.hpp"

namespace perceptrace {

/// The lesson's data must have been read, since notes are on its rows.
void read_prose(const Fields& fields, Lesson& lesson);

}  // namespace perceptrace
