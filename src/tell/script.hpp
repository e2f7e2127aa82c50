// The words around a method's numbers. They are the same in every step, so they are found once.
#pragma once

#include "tell/formula.hpp"

namespace perceptrace {

/// For one passage.
struct Script {
  /// A quantity that goes with a line, after the one that starts it.
  struct Sequel {
    Slot slot;
    Told told;
    Pattern pattern;
  };
  struct Line {
    Slot slot;
    std::string subject;  // the unit or weight that it is about
    Pattern pattern;      // "z = □×□ + □ = □"; only the formula where equals signs line up
    Pattern value;        // the rest, where they do
    std::vector<Sequel> sequels;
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
