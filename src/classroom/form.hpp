// The table that a question has its answers written in.
#pragma once

#include "exercise/exercise.hpp"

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

Form form_of(const Exercise& exercise);

}  // namespace perceptrace
