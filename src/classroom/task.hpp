// What a sheet says before its table: the rows, every convention, and what to do.
#pragma once

#include "exercise/exercise.hpp"
#include "message/language.hpp"

namespace perceptrace {

Document task(const Exercise& exercise, const Language& say);
/// How many marks there are, and what they are for.
std::string marks_sentence(const Exercise& exercise, const Language& say);

}  // namespace perceptrace
