// What one student gets: a sheet that states every convention, and a table to fill in.
#pragma once

#include "classroom/exercise.hpp"
#include "classroom/roster.hpp"
#include "tell/voice.hpp"

namespace perceptrace {

/// The step table with every cell filled in, or with only the given ones.
Table key_table(const Exercise& exercise);
Table blank_table(const Exercise& exercise);

/// The rows, the conventions and what to do.
Document task(const Exercise& exercise, const Language& say);
Document worksheet(const Exercise& exercise, const Student& student, const Language& say);
/// A blank, a key or a sheet, by its path in the set's folder.
std::string paper_text(const std::string& paper, const Exercise& exercise, const Student& student,
                       const Language& say);

}  // namespace perceptrace
