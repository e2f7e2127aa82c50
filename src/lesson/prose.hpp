// Reads the parts of a lesson that are for people: its title, story, notes and exercises.
#pragma once

#include "json/field.hpp"
#include "lesson/lesson.hpp"

namespace perceptrace {

/// A string, or an object with one for each language.
Prose prose(const Field& field);
/// The items of a list, or the one thing that stands in its place.
std::vector<Field> one_or_more(const std::optional<Field>& field);

/// The lesson's data must have been read, since notes are on its rows.
void read_prose(const Fields& fields, Lesson& lesson);

}  // namespace perceptrace
