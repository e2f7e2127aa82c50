// A printout as headings with lines under them, whichever way it was laid out.
#pragma once

#include "submission/printout.hpp"
#include "submission/vocabulary.hpp"

namespace perceptrace {

struct Grid {
  Words head;
  std::vector<Words> lines;  // Banners and notes are among them.
};

/// Each way in which the printout might be meant: as a line for each step, a line for each
/// quantity, or statements like "w1 = 0.5".
std::vector<Grid> grids_of(const Printout& printout, const Vocabulary& vocabulary);

}  // namespace perceptrace
