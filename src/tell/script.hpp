// The words around a method's numbers. They are the same in every step, so they are found once.
#pragma once

#include "tell/voice.hpp"

namespace perceptrace {

/// For one passage.
struct Script {
  struct Line {
    Slot slot;
    Slot end;             // of the quantities that go with it
    std::string subject;  // the unit or weight that it is about
    std::string opening;  // "z = "
  };

  std::string label;
  std::vector<Line> lines;  // Of a long list, only some are told.
  std::size_t subject_width = 0;
  std::size_t gap = SIZE_MAX;  // how many lines stand before those left out
  std::string gap_text;
};

/// One for each passage of the model's method.
std::vector<Script> scripts_of(const Voice& voice, const Model& model);

}  // namespace perceptrace
