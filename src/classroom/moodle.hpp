// Exercises as Moodle XML: one cloze question each, with a numerical gap for every cell.
#pragma once

#include "exercise/exercise.hpp"
#include "message/language.hpp"

namespace perceptrace {

std::string moodle_question(const Exercise& exercise, const std::string& name, const Language& say);
/// The questions in one category, from which a quiz can draw at random.
std::string moodle_quiz(const std::string& category, const std::string& questions);

}  // namespace perceptrace
