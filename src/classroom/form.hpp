// The table that a question has its answers written in.
#pragma once

#include "exercise/exercise.hpp"
#include "message/language.hpp"

namespace perceptrace {

struct Form {
  /// A cell for the student to fill in.
  struct Gap {
    std::size_t line = 0;
    std::size_t column = 0;
    std::size_t step = 0;
    std::optional<std::size_t> box;  // unless it only says which row the line is about
  };

  Table key;
  std::vector<Gap> gaps;
  bool hides_its_length = false;  // since that is part of the answer

  Table blank() const;
};

/// A heading as paper has it, in the reader's language. Files keep the English, for programs.
std::string in_words(const std::string& heading, const Language& say);
Table in_words(Table table, const Language& say);

Form form_of(const Exercise& exercise);

}  // namespace perceptrace
