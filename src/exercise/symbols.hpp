// Puts a teacher's own symbols into our sentences and formulas.
#pragma once

#include "exercise/question.hpp"
#include "message/language.hpp"

namespace perceptrace {

/// What our text calls the thing that a symbol is for.
std::string word_for(const std::string& name, const Language& say);
std::string in_symbols(std::string text, const Question& question, const Language& say);

}  // namespace perceptrace
