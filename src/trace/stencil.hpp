// A method's JSON entries as text with gaps for its numbers, so that a step has only to fill them.
#pragma once

#include "trace/json_line.hpp"
#include "working/method.hpp"

namespace perceptrace {

struct Stencil {
  struct Gap {
    JsonLine::Snippet before;
    Slot slot;
    bool is_flag = false;  // It then has no number, and is left out where its slot holds 0.
  };

  std::vector<Gap> gaps;
  JsonLine::Snippet end;
};

/// For members that follow others. A flag must follow a number.
Stencil stencil_of(const std::vector<Entry>& entries);

}  // namespace perceptrace
