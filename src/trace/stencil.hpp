// A method's JSON as text with gaps for its numbers, so that a step has only to fill them.
#pragma once

#include "lesson/model.hpp"
#include "number/snippet.hpp"

namespace perceptrace {

struct Stencil {
  struct Gap {
    Snippet before;
    Slot slot;
    bool is_flag = false;  // It then has no number, and is left out where its slot holds 0.
  };

  std::vector<Gap> gaps;
  Snippet end;
};

/// For members that follow others. A flag must follow a number.
Stencil stencil_of(const std::vector<Entry>& entries);
/// For the member "updates". In layers, a parameter's name says whose it is.
Stencil stencil_of_changes(const Model& model);

}  // namespace perceptrace
